-- One row is a wanted sentence that has terms and no twin, with the signals that its score blends.
with covered as (
    select
        weighted.slot,
        weighted.weight,
        neighbours.cosines[1] as cosine,
        one.slot is not null or two.slot is not null or three.slot is not null as is_covered
    from weighted
    left join neighbours on weighted.slot = neighbours.slot
    left join terms as one on neighbours.earlier[1] = one.slot and weighted.term_key = one.term_key
    left join terms as two on neighbours.earlier[2] = two.slot and weighted.term_key = two.term_key
    left join terms as three on neighbours.earlier[3] = three.slot and weighted.term_key = three.term_key
)

select
    slot,
    coalesce(any_value(cosine), 0) as cosine,
    sum(weight * is_covered::integer) / sum(weight) as coverage
from covered
group by slot
