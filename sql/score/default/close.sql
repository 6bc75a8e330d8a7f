-- One row is a neighbour of a sentence that is close enough to its history for the signals to be worth reading.
-- An excerpt has a low cosine with a long original, so closeness forgives the earlier sentence its extra length.
with best as (
    select
        neighbours.slot,
        neighbours.earlier,
        neighbours.cosines,
        greatest(sqrt(other.size / own.size) / 2, 1) as stretch
    from neighbours
    inner join bags as own on neighbours.slot = own.slot
    inner join bags as other on neighbours.earlier[1] = other.slot
),

pairs as (
    select
        slot,
        stretch,
        unnest(earlier) as earlier,
        unnest(cosines) as cosine,
        generate_subscripts(earlier, 1) as rank
    from best
    where cosines[1] * stretch >= 0.15
),

common as (
    select
        slot,
        earlier,
        count(*) as shared
    from hits
    group by slot, earlier
)

select
    pairs.slot,
    pairs.earlier,
    pairs.rank,
    -- A faint neighbour shares its terms by chance, and so does one that shares only one or two of many.
    case
        when pairs.rank = 1 then least(pairs.cosine * pairs.stretch / 0.25, 1)
        else least(pairs.cosine / 0.25, 1) * case when common.shared = bags.size then 1 else least((common.shared - 1) / 2, 1) end
    end as trust
from pairs
inner join common on pairs.slot = common.slot and pairs.earlier = common.earlier
inner join bags on pairs.earlier = bags.slot
where pairs.rank = 1 or common.shared > 1
