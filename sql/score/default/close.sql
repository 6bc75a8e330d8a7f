-- One row is a neighbour of a sentence that is close enough to its history for the signals to be worth reading.
-- `chance` is the cosine that unrelated sentences reach, which grows with the window.
-- A crowded window has some report in the same template for any name or figure, so less is taken on trust there.
-- An excerpt has a low cosine with a long original, so closeness forgives the earlier sentence its extra length.
with best as (
    select
        neighbours.*,
        own.size,
        sentences.history_size > 200 as is_crowded,
        0.15 * least(sentences.history_size / 1000, 1) as chance,
        neighbours.cosines[1] * greatest(sqrt(other.size / own.size) / 2, 1) as closeness
    from neighbours
    inner join sentences on neighbours.slot = sentences.slot
    inner join bags as own on neighbours.slot = own.slot
    inner join bags as other on neighbours.earlier[1] = other.slot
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
        count(*) as shared
    from hits
    inner join pairs on hits.slot = pairs.slot and hits.earlier = pairs.earlier
    where pairs.rank = 1 or pairs.cosine > pairs.chance
    group by all
)

select
    counted.slot,
    counted.earlier,
    counted.rank,
    counted.is_crowded,
    -- The sentence holds the neighbour, as a join holds its parts, or the neighbour holds the sentence.
    if(
        counted.is_crowded,
        counted.shared >= greatest(0.9 * bags.size, 2) and counted.shared < 0.8 * counted.size,
        counted.shared >= least(0.9 * bags.size, counted.size)
    ) as is_whole,
    -- A faint neighbour shares its terms by chance, and so does one that shares only two of many.
    case
        when counted.rank = 1 then least(counted.closeness / 0.25, 1)
        else least((counted.cosine - counted.chance) / 0.25, 1) * if(counted.shared > 2 or is_whole, 1, 0.5)
    end as trust
from bags
inner join counted on bags.slot = counted.earlier
where counted.rank = 1 or counted.shared > 1
