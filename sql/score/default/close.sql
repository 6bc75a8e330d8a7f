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
)

select
    slot,
    earlier,
    rank,
    -- A faint neighbour shares its terms by chance.
    least(cosine * case when rank = 1 then stretch else 1 end / 0.25, 1) as trust
from pairs
