-- One row is a wanted sentence with its score and the sentences that cover it. With no terms it has no score.
select
    sentences.slot,
    sentences.item,
    sentences.length,
    cut_short.slot is null as is_exact,
    twins.slot is not null as is_twin,
    case
        when sentences.size = 0 then null
        when twins.slot is not null then 0
        when reasons.is_certain then 0.65
        -- A likely change goes just over the default threshold, and keeps its rank among its like.
        when reasons.slot is not null then round(greatest(0.51 + blend.score * 0.02, blend.score), 9)
        else coalesce(blend.score, 1)
    end as score,
    case when twins.slot is not null then [twins.twin] else neighbours.earlier end as earlier,
    case when twins.slot is not null then 1 else neighbours.cosines[1] end as cosine
from sentences
left join twins on sentences.slot = twins.slot
left join neighbours on sentences.slot = neighbours.slot
left join blend on sentences.slot = blend.slot
left join reasons on sentences.slot = reasons.slot
left join cut_short on sentences.slot = cut_short.slot
where sentences.is_wanted
order by sentences.slot
