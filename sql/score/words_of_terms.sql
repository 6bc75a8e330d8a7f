-- One row is a word of the vocabulary whose term is `wanted`.
select
    concat_ws($separator, words.tag, words.term, words.word) as joined,
    words.word_key,
    words.term,
    words.term_key
from store.words as words
semi join wanted on words.term = wanted.term
where words.segmentation = $segmentation
