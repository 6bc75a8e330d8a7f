-- One row is a place where a suspected repeat differs from its best neighbour: what each has between the same two
-- anchors. Where `is_wording`, the anchors are the terms that both have. Otherwise they are the plain words, so that
-- a name or a figure that has only changed places shows too.
with viewed as (
    select
        *,
        unnest([true, false]) as is_wording,
        unnest([is_shared, not is_particular]) as is_anchor
    from aligned
),

anchored as (
    select
        *,
        count(*) filter (where is_anchor) over forwards as gap,
        coalesce(last_value(case when is_anchor then term end ignore nulls) over forwards, '^') as opening,
        coalesce(last_value(case when is_anchor then term end ignore nulls) over backwards, '$') as closing
    from viewed
    window
        forwards as (partition by slot, is_own, is_wording order by place),
        backwards as (partition by slot, is_own, is_wording order by place desc)
),

runs as (
    select
        slot,
        is_own,
        is_wording,
        opening,
        closing,
        list(term order by place) as terms,
        list(tag order by place) as tags,
        coalesce(list(tag) filter (where is_unsaid), []) as unsaid,
        bool_or(is_rounded) as is_rounded
    from anchored
    where not is_anchor
    group by slot, is_own, is_wording, gap, opening, closing
),

own as (
    select * from runs
    where is_own
),

other as (
    select * from runs
    where not is_own
)

select
    slot,
    is_wording,
    opening,
    closing,
    coalesce(own.terms, []) as added,
    coalesce(own.tags, []) as added_tags,
    coalesce(own.unsaid, []) as unsaid_tags,
    coalesce(other.terms, []) as removed,
    coalesce(other.tags, []) as removed_tags,
    coalesce(own.is_rounded, false) as is_rounded
from own
full join other using (slot, is_wording, opening, closing)
where own.terms is distinct from other.terms
