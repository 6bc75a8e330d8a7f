-- One row is a suspected repeat, compared with its best neighbour as a whole, with the wording of all its neighbours.
with compared as (
    select
        slot,
        -- The share of its own words that the neighbour has, and the other way round.
        avg(is_shared::integer) filter (where is_own) as kept,
        avg(is_shared::integer) filter (where not is_own) as reused,
        list(term order by place) filter (where is_own) as own_terms,
        list(term order by place) filter (where not is_own) as other_terms,
        coalesce(list(tag) filter (where is_own and not is_shared), []) as added_tags,
        coalesce(list(tag) filter (where not is_own and not is_shared), []) as removed_tags,
        coalesce(list(tag) filter (where is_unsaid), []) as unsaid_tags
    from aligned
    group by slot
),

pairs as (
    select close.*
    from close
    semi join compared on close.slot = compared.slot
),

involved as (
    select unnest([slot, earlier]) as slot from pairs
),

wordings as (
    select
        tokens.slot,
        '^ ' || string_agg(tokens.term, ' ' order by tokens.place) filter (where tokens.is_telling) || ' $' as wording,
        bool_or(tokens.tag = 'passive') as is_passive
    from tokens
    semi join involved on tokens.slot = involved.slot
    group by tokens.slot
),

history as (
    select
        pairs.slot,
        coalesce(string_agg(other.wording, ' ') filter (where pairs.rank > 1), '') as said_elsewhere,
        bool_or(pairs.rank = 1 and own.is_passive != other.is_passive) as changes_voice
    from pairs
    inner join wordings as own on pairs.slot = own.slot
    inner join wordings as other on pairs.earlier = other.slot
    group by pairs.slot
)

select
    compared.*,
    history.said_elsewhere,
    history.changes_voice
from compared
inner join history on compared.slot = history.slot
