-- One row is an incoming document that may have come more than once: in its first place, with its last values.
select
    topic,
    id,
    min(arrival) as first_arrival,
    arg_max(file, arrival) as file,
    arg_max(place, arrival) as place,
    arg_max(text, arrival) as text,
    -- A scraper that sees a story again does not make it later news.
    arg_min(time, (-file, time)) as time,
    arg_max(title, arrival) as title,
    arg_max(source, arrival) as source,
    arg_max(url, arrival) as url,
    arg_max(label, arrival) as label,
    arg_max_null(sentence_numbers, arrival) as sentence_numbers,
    arg_max_null(labelled_sentences, arrival) as labelled_sentences,
    arg_max_null(sentence_labels, arrival) as sentence_labels,
    arg_max_null(tagged, arrival) as tagged
from incoming
group by topic, id
order by first_arrival;
