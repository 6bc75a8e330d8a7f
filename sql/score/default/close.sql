-- One row is a neighbour of a sentence that is close enough to its history for the signals to be worth reading.
-- `chance` is the cosine that unrelated sentences reach, which grows with the window.
-- A crowded window has some report in the same template for any name or figure, so less is taken on trust there.
-- An excerpt has a low cosine with a long original, so closeness forgives the earlier sentence its extra length.
with best as (
    select
        neighbours.*,
        sentences.size,
        sentences.history_size > 200 as is_crowded,
        0.15 * least(sentences.history_size / 1000, 1) as chance,
        neighbours.cosines[1] * greatest(sqrt(other.size / sentences.size) / 2, 1) as closeness
    from neighbours
    inner join sentences on neighbours.slot = sentences.slot
    inner join sentences as other on neighbours.earlier[1] = other.slot
),

pairs as (
    select
        slot,
        size,
        is_crowded,
        chance,
        closeness,
        unnest(earlier) as earlier,
        unnest(cosines) as cosine,
        generate_subscripts(earlier, 1) as rank
    from best
    where closeness >= 1.5 * chance + 0.025
),

counted as (
    select
        pairs.*,
        candidates.shared,
        candidates.size as its_size
    from candidates
    inner join pairs on candidates.slot = pairs.slot and candidates.earlier = pairs.earlier
    where pairs.rank = 1 or (pairs.cosine > pairs.chance and candidates.shared > 1)
)

select
    slot,
    earlier,
    rank,
    is_crowded,
    -- The sentence holds the neighbour, as a join holds its parts, or the neighbour holds the sentence.
    if(
        is_crowded,
        shared >= greatest(0.9 * its_size, 2) and shared < 0.8 * size,
        shared >= least(0.9 * its_size, size)
    ) as is_whole,
    -- A faint neighbour shares its terms by chance, and so does one that shares only two of many.
    case
        when rank = 1 then least(closeness / 0.25, 1)
        else least((cosine - chance) / 0.25, 1) * if(shared > 2 or is_whole, 1, 0.5)
    end as trust
from counted
