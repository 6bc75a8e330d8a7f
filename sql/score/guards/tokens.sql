-- One row is a word of a suspected repeat (`is_own`) or of its best neighbour, with its place in that sentence.
select
    suspects.slot,
    suspects.is_own,
    unnest(sentences.word_keys) as word_key,
    generate_subscripts(sentences.word_keys, 1) as place
from sentences
inner join suspects on sentences.slot = suspects.sentence
