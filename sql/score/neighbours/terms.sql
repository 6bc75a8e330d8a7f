-- One row is a distinct term of a sentence. Where its words differ in kind, it takes the one with the highest prior.
with tokens as (
    select
        slot,
        unnest(word_keys) as word_key
    from sentences
)

select
    tokens.slot,
    kinds.term_key,
    max(kinds.prior) as prior,
    bool_or(kinds.is_figure) as is_figure,
    bool_or(kinds.is_date) as is_date,
    bool_or(kinds.is_name) as is_name
from tokens
inner join kinds on tokens.word_key = kinds.word_key
group by tokens.slot, kinds.term_key
