-- One row is a place where a suspected repeat differs from its best neighbour: what each has between the same two
-- anchors. Where `is_wording`, the anchors are the terms that both have. Otherwise they are the plain words, so that
-- a name or a figure that has only changed places shows too.
with loose as (
    select
        *,
        true as is_wording
    from aligned
    where not is_shared
    union all
    select
        *,
        false as is_wording
    from aligned
    where is_particular
),

-- Along an unbroken run of words, the place and the row number rise together.
numbered as (
    select
        *,
        place - row_number() over (partition by slot, is_own, is_wording order by place) as run
    from loose
),

spans as (
    select
        slot,
        is_own,
        is_wording,
        min(place) as start,
        max(place) as stop,
        coalesce(list(tag) filter (where is_unsaid), []) as unsaid_tags,
        bool_or(is_rounded) and not bool_or(is_unsaid) as is_rounded
    from numbered
    group by slot, is_own, is_wording, run
),

runs as (
    select
        spans.*,
        coalesce(readings.terms[spans.start - 1], '^') as opening,
        coalesce(readings.terms[spans.stop + 1], '$') as closing,
        readings.terms[spans.start:spans.stop] as terms,
        readings.tags[spans.start:spans.stop] as tags
    from readings
    inner join spans on readings.slot = spans.slot and readings.rank = (not spans.is_own)::integer
),

-- Where the same anchors recur, as in a list of results, the first is paired with the first, and so on.
counted as (
    select
        *,
        row_number() over (partition by slot, is_own, is_wording, opening, closing order by start) as occurrence
    from runs
),

own as (
    select * from counted
    where is_own
),

other as (
    select * from counted
    where not is_own
)

select
    slot,
    is_wording,
    opening,
    closing,
    coalesce(own.terms, []) as added,
    coalesce(own.tags, []) as added_tags,
    coalesce(own.unsaid_tags, []) as unsaid_tags,
    coalesce(other.terms, []) as removed,
    coalesce(other.tags, []) as removed_tags,
    coalesce(own.is_rounded, false) as is_rounded
from own
full join other using (slot, is_wording, opening, closing, occurrence)
where case when is_wording then true else own.terms != other.terms end
