-- One row is a word of `used` that the run keeps.
select
    run_words.word_key,
    run_words.word,
    run_words.tag,
    run_words.term,
    run_words.term_key
from store.run_words as run_words
semi join used on run_words.word_key = used.word_key
-- Implied by `used`, but as a constant this lets the scan skip the older words.
where run_words.run = $run and run_words.word_key >= $lowest
