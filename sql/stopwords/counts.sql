-- One row is an n-gram of 1 to 4 characters: how often it occurs, and in how many different contexts on each side.
-- `$judged` is the text to be cut and `$extra` only adds to the counts. Both are runs of Han characters, with a
-- space between runs; no n-gram crosses one. The end of a run is a context of its own every time.
create or replace temp table ngrams as
with runs as (
    select
        unnest(string_split($judged, ' ')) as run,
        true as is_judged
    union all
    select
        unnest(string_split($extra, ' ')) as run,
        false as is_judged
),

places as (
    select
        run,
        is_judged,
        unnest(range(length(run))) as skipped
    from runs
),

counts as (
    select
        substr(places.run, places.skipped + 1, sizes.size) as gram,
        sizes.size,
        count(*) as occurrences,
        bool_or(places.is_judged) as is_judged
    from places
    cross join range(1, 6) as sizes (size)
    where places.skipped + sizes.size <= length(places.run)
    group by all
),

-- Each repeat of a longer n-gram is an occurrence of its head, and of its tail, in a context already seen.
repeats_after as (
    select
        left(gram, -1) as gram,
        sum(occurrences - 1) as repeats
    from counts
    where occurrences > 1 and size > 1
    group by all
),

repeats_before as (
    select
        right(gram, -1) as gram,
        sum(occurrences - 1) as repeats
    from counts
    where occurrences > 1 and size > 1
    group by all
)

select
    counts.gram,
    counts.size::tinyint as size,
    counts.is_judged,
    counts.occurrences::integer as occurrences,
    (counts.occurrences - coalesce(repeats_before.repeats, 0))::integer as contexts_before,
    (counts.occurrences - coalesce(repeats_after.repeats, 0))::integer as contexts_after
from counts
left join repeats_before on counts.gram = repeats_before.gram
left join repeats_after on counts.gram = repeats_after.gram
where counts.size <= 4;
