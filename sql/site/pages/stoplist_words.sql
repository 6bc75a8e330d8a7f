-- One row is a word that helps a stop list (`$sign` 1) or hurts it (-1), the most first.
select
    word,
    gain
from stoplist_words
where gold = $gold and list = $list and gain * $sign > 0
order by gain * $sign desc, word asc
limit 10;
