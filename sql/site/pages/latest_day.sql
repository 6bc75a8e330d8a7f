-- The one row counts a run's items on the last day that has any.
with latest as materialized (
    select date(max(last_time)) as day
    from site_streams
    where run = $run
)

select
    latest.day,
    sum(periods.items) as items,
    sum(periods.novel) as novel
from latest
cross join site_streams as streams on streams.run = $run and latest.day <= streams.last_time
cross join site_periods as periods on streams.stream = periods.stream and latest.day <= periods.period
group by latest.day;
