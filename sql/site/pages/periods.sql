-- One row is a period of a topic, counted afresh if a source or another threshold is asked for.
select
    periods.period,
    periods.first_item,
    periods.last_item,
    case
        when $source is null then periods.items
        else (
            select count(*) from novelty indexed by novelty_by_source
            where
                novelty.stream = $stream and novelty.source = $source
                and novelty.item between periods.first_item and periods.last_item
        )
    end as items,
    case
        when $source is not null
            then (
                select count(*) from novelty indexed by novelty_by_source
                where
                    novelty.stream = $stream and novelty.source = $source and novelty.score > $cut
                    and novelty.item between periods.first_item and periods.last_item
            )
        when $is_own then periods.novel
        -- The repeats are usually the fewer.
        else periods.items - (
            select count(*) from novelty indexed by novelty_by_stream
            where
                novelty.stream = $stream and novelty.score <= $cut
                and novelty.item between periods.first_item and periods.last_item
        )
    end as novel
from site_periods as periods
where
    periods.stream = $stream
    and ($since is null or periods.period >= $since)
    and ($until is null or substr(periods.period, 1, 10) <= $until)
order by periods.first_item;
