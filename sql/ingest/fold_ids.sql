-- One row is an incoming document that may have come more than once: in its first place, with its last values.
select
    topic,
    id,
    min(arrival) as arrival,
    arg_max(file, incoming.arrival) as file,
    arg_max(place, incoming.arrival) as place,
    arg_max(text, incoming.arrival) as text,
    arg_max(time, incoming.arrival) as time,
    arg_max(title, incoming.arrival) as title,
    arg_max(source, incoming.arrival) as source,
    arg_max(url, incoming.arrival) as url,
    arg_max(label, incoming.arrival) as label,
    arg_max_null(sentence_numbers, incoming.arrival) as sentence_numbers,
    arg_max_null(labelled_sentences, incoming.arrival) as labelled_sentences,
    arg_max_null(sentence_labels, incoming.arrival) as sentence_labels,
    arg_max_null(tagged, incoming.arrival) as tagged
from incoming
group by topic, id
order by min(incoming.arrival);
