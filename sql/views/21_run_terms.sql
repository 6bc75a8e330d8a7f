-- One row is a word that counts as a term in a run. The default profile's particles are kept only for its guards.
create or replace view store.run_terms as
select
    run,
    word_key,
    tag,
    term,
    term_key
from store.run_words
where tag != 'particle';
