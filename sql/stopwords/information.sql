-- One row is an n-gram of 2 to 4 characters, with the mutual information of its two parts when it is split after
-- its first, second and third character: equations 1 to 6 of Zou et al. (2006).
-- With `$by_contexts` false, a probability is a relative frequency. With it true, an n-gram is counted once for each
-- context, as in Kneser-Ney smoothing, and the usual discount keeps one chance meeting from looking like a word.
create or replace temp table information as
with weights as (
    select
        gram,
        size,
        is_judged,
        if($by_contexts, contexts_after, occurrences) as as_head,
        if($by_contexts, contexts_before, occurrences) as as_tail,
        if($by_contexts, sqrt(contexts_before::double * contexts_after) - 0.75, occurrences) as as_whole
    from ngrams
),

totals as (
    select
        size,
        sum(as_head)::double as as_head,
        sum(as_tail)::double as as_tail,
        fsum(as_whole) as as_whole
    from weights
    group by size
),

probabilities as (
    select
        weights.gram,
        weights.size,
        weights.as_head / totals.as_head as as_head,
        weights.as_tail / totals.as_tail as as_tail,
        weights.as_whole / totals.as_whole as as_whole
    from weights
    inner join totals on weights.size = totals.size
    where weights.is_judged
),

splits as (
    select
        gram,
        as_whole,
        unnest(range(1, size)) as split
    from probabilities
),

associations as (
    select
        splits.gram,
        splits.split,
        -- Rounded, so that values which are equal on paper tie, in whatever order the totals were summed.
        round(log2(splits.as_whole / (heads.as_head * tails.as_tail)), 9) as bits
    from splits
    inner join probabilities as heads on left(splits.gram, splits.split) = heads.gram
    inner join probabilities as tails on substr(splits.gram, splits.split + 1) = tails.gram
)

select
    gram,
    coalesce(max(bits) filter (split = 1), '-infinity'::double) as after_1,
    coalesce(max(bits) filter (split = 2), '-infinity'::double) as after_2,
    coalesce(max(bits) filter (split = 3), '-infinity'::double) as after_3
from associations
group by gram
-- The rest could not be merged at these thresholds even if they were stop words.
having 1.5 * max(bits) >= $thresholds[length(gram) - 1];
