-- One row is a word that a run keeps, after its part-of-speech rule and its stop lists.
create or replace view store.run_words as
with stopped as (
    select
        run,
        unnest(stop_words) as word
    from store.runs
),

classed as (
    select
        *,
        -- A tag belongs to the families that it starts with: `nrt` is an `nr` and an `n`. Latin words stand apart.
        case when tag in ('eng', 'nx') then ['eng', 'nx'] else [tag, tag[:2], tag[:1]] end as families
    from store.words
)

select
    runs.run,
    classed.word_key,
    classed.word,
    classed.tag,
    classed.term,
    classed.term_key
from store.runs as runs
inner join classed on runs.segmentation = classed.segmentation
left join stopped on runs.run = stopped.run and lower(classed.word) = stopped.word
where
    -- Published stop lists hold negations and digits, and dropping those would hide news.
    (stopped.word is null or classed.tag in ('figure', 'date', 'negation', 'denial', 'particle'))
    and (
        runs.profile = 'default'
        or classed.tag in ('en', 'user')
        or (
            coalesce(list_has_any(runs.kept_tags, classed.families), true)
            and not list_has_any(runs.dropped_tags, classed.families)
        )
    );
