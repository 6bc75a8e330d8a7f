-- One row is a sentence that has a neighbour, with the signals that its score blends. Counts are on a log scale.
with counted as (
    select
        slot,
        sum(weight) as weight,
        sum(weight * trust) as covered,
        coalesce(sum(weight) filter (where rank = 1), 0) as best_covered,
        avg(sqrt(df)) as root_df,
        count(*) filter (where rank = 1) as shared,
        count(*) filter (where prior >= 1 and rank is distinct from 1) as beyond_best,
        count(*) filter (where is_figure and rank is null) as new_figures,
        count(*) filter (where is_figure and df = 0) as unseen_figures,
        count(*) filter (where is_name and df = 0) as unseen_names,
        count(*) filter (where is_date and df = 0) as unseen_dates,
        count(*) filter (where is_date) as dates,
        count(*) filter (where is_date and rank = 1) as shared_dates
    from said
    group by slot
),

forgiven as (
    select
        slot,
        sum(weight * trust) as covered,
        count(*) filter (where is_rounded) as new_figures,
        count(*) filter (where is_rounded and df = 0) as unseen_figures
    from half_said
    group by slot
),

dated as (
    select
        slot,
        count(*) as dates
    from terms
    where is_date
    group by slot
),

measured as (
    select
        neighbours.slot,
        neighbours.cosines[1] as cosine,
        -- Against a history of one, rarity means nothing. Such a pair has signals of its own, which fade as it grows.
        1 / sentences.history_size as thin,
        -- A sentence that is not close is plainly new, and its cosine is enough to rank it.
        coalesce((counted.covered + coalesce(forgiven.covered, 0)) / counted.weight, cosine) as coverage,
        coalesce(counted.best_covered / counted.weight, cosine) as best_coverage,
        coalesce(counted.root_df / sqrt(sentences.history_size), 0) as familiarity,
        coalesce(counted.shared / bags.size, cosine) as reuse,
        coalesce(counted.new_figures - coalesce(forgiven.new_figures, 0), 0) as new_figures,
        coalesce(counted.unseen_figures - coalesce(forgiven.unseen_figures, 0), 0) as unseen_figures,
        coalesce(counted.unseen_dates, 0) as unseen_dates,
        coalesce(counted.unseen_names, 0) as unseen_names,
        coalesce(counted.shared_dates < counted.dates and counted.shared_dates < dated.dates, false) as has_other_date,
        coalesce(counted.beyond_best = 0 and counted.best_covered > 0.8 * counted.weight, false) as is_excerpt
    from neighbours
    inner join sentences on neighbours.slot = sentences.slot
    inner join bags on neighbours.earlier[1] = bags.slot
    left join counted on neighbours.slot = counted.slot
    left join forgiven on neighbours.slot = forgiven.slot
    left join dated on neighbours.earlier[1] = dated.slot
)

select
    slot,
    is_excerpt,
    (1 - thin) * cosine as cosine,
    (1 - thin) * coverage as coverage,
    (1 - thin) * best_coverage as best_coverage,
    (1 - thin) * familiarity as familiarity,
    (1 - thin) * ln(1 + measured.new_figures) as new_figures,
    (1 - thin) * ln(1 + unseen_figures) as unseen_figures,
    (1 - thin) * ln(1 + unseen_dates) as unseen_dates,
    (1 - thin) * ln(1 + unseen_names) as unseen_names,
    (1 - thin) * has_other_date::integer as other_date,
    thin as pair,
    thin * coverage as pair_coverage,
    thin * reuse as pair_reuse
from measured
