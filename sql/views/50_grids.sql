-- One row is a threshold of the paper's grid for a level.
create or replace view store.grids as
select
    'document' as level,
    unnest(range(5, 66, 10)) / 100 as threshold
union all
select
    'sentence' as level,
    unnest(range(5, 96, 10)) / 100 as threshold;
