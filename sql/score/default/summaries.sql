-- One row is a sentence in `tokens`, with what the signals look up in it.
select
    slot,
    list(term_key) as term_keys,
    ' ' || string_agg(term, ' ') as letters,
    coalesce(list(term) filter (where tag = 'figure'), []) as figures,
    coalesce(list(term_key) filter (where tag = 'date'), []) as dates,
    bool_or(tag = 'about') as says_about,
    bool_or(tag = 'over') as says_over
from tokens
group by slot
