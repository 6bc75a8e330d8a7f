-- One row is a sentence that has a neighbour, with the signals that its score blends. Counts are on a log scale.
with counted as (
    select
        slot,
        sum(weight) as weight,
        sum(weight * trust) as covered,
        sum(prior) as size,
        sum(prior) filter (where rank = 1) as shared,
        coalesce(max(prior) filter (where rank is distinct from 1 and not is_vouched), 0) < 1
        and sum(prior) filter (where rank = 1 or is_vouched) > 0.8 * size as is_excerpt,
        avg(sqrt(df)) as root_df
    from said
    group by slot
    -- A light word or two are in any sentence.
    having sum(prior) >= 1
),

particulars as (
    select
        slot,
        count_if(is_figure and rank is null) as new_figures,
        count_if(is_figure and df = 0) as unseen_figures,
        count_if(is_name and df = 0) as unseen_names,
        count_if(is_date and df = 0) as unseen_dates,
        count_if(is_date) as dates,
        count_if(is_date and rank is not distinct from 1) as shared_dates
    from said
    where is_figure or is_name or is_date
    group by slot
),

forgiven as (
    select
        slot,
        sum(weight * trust) as covered,
        count_if(is_rounded) as new_figures,
        count_if(is_rounded and df = 0) as unseen_figures
    from half_said
    group by slot
),

best as (
    select
        close.slot,
        sum(terms.prior) as size,
        count_if(terms.is_date) as dates
    from terms
    inner join close on terms.slot = close.earlier and close.rank = 1
    group by close.slot
),

measured as (
    select
        neighbours.slot,
        neighbours.cosines[1] as cosine,
        -- Against a history of one, rarity means nothing. Such a pair has signals of its own, which fade as it grows.
        1 / sentences.history_size as thin,
        -- A sentence that is not close is plainly new, and its cosine is enough to rank it.
        coalesce((counted.covered + coalesce(forgiven.covered, 0)) / counted.weight, cosine) as covered,
        coalesce(counted.shared / best.size, cosine) as reuse,
        coalesce(counted.root_df / sqrt(sentences.history_size), 0) as familiarity,
        coalesce(particulars.new_figures - coalesce(forgiven.new_figures, 0), 0) as new_figures,
        coalesce(particulars.unseen_figures - coalesce(forgiven.unseen_figures, 0), 0) as unseen_figures,
        coalesce(particulars.unseen_dates, 0) as unseen_dates,
        coalesce(particulars.unseen_names, 0) as unseen_names,
        coalesce(particulars.shared_dates < least(particulars.dates, best.dates), false) as has_other_date,
        coalesce(counted.is_excerpt, false) as is_excerpt
    from neighbours
    inner join sentences on neighbours.slot = sentences.slot
    left join counted on neighbours.slot = counted.slot
    left join best on neighbours.slot = best.slot
    left join particulars on neighbours.slot = particulars.slot
    left join forgiven on neighbours.slot = forgiven.slot
)

select
    slot,
    is_excerpt,
    (1 - thin) * covered * covered as coverage,
    (1 - thin) * cosine as cosine,
    (1 - thin) * familiarity as familiarity,
    (1 - thin) * ln(1 + new_figures) as new_figures,
    (1 - thin) * ln(1 + unseen_figures) as unseen_figures,
    (1 - thin) * ln(1 + unseen_dates) as unseen_dates,
    (1 - thin) * ln(1 + unseen_names) as unseen_names,
    (1 - thin) * has_other_date::integer as other_date,
    thin as pair,
    thin * covered as pair_coverage,
    thin * reuse as pair_reuse,
    thin * least(covered, reuse) as pair_overlap
from measured
