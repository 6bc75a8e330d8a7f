-- One row is a wanted item. It is as new as its newest sentence, and its match is the item that covers most of it.
-- An item with nothing to judge is a repeat only if its very text has been seen.
with scores as (
    select
        item,
        sum(length) as length,
        bool_and(is_exact) as is_exact,
        coalesce(max(score), 1 - bool_and(is_twin)::integer) as score
    from judged
    group by item
),

shares as (
    select
        judged.item,
        sentences.item as match,
        sum(judged.cosine * judged.length) as covered
    from judged
    inner join sentences on judged.earlier[1] = sentences.slot
    group by judged.item, sentences.item
),

matches as (
    select
        item,
        arg_max(match, round(covered, 5) + (item - match) * 1e-11) as match,
        max(covered) as covered
    from shares
    group by item
)

select
    scores.item as slot,
    scores.score,
    scores.is_exact,
    coalesce(matches.match, -1) as match,
    coalesce(round(matches.covered / scores.length, 9), 0) as cosine
from scores
left join matches on scores.item = matches.item
