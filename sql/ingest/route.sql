-- One row is the topic of an incoming row, in order of arrival: the one whose description has the highest cosine.
-- Terms are weighed by the descriptions alone, so where a row goes does not depend on what came before it.
with topic_terms as (
    select
        topic,
        unnest(terms) as term
    from described
),

weighted as (
    select
        topic,
        term,
        ln(1 + (select count(*) from described) / count(*) over (partition by term)) as weight
    from topic_terms
),

topic_vectors as (
    select
        topic,
        term,
        weight / sqrt(sum(weight * weight) over (partition by topic)) as weight
    from weighted
),

item_vectors as (
    select
        arrival,
        unnest(terms) as term,
        1 / sqrt(len(terms)) as weight
    from items
),

cosines as (
    select
        item_vectors.arrival,
        topic_vectors.topic,
        round(sum(item_vectors.weight * topic_vectors.weight), 9) as cosine
    from item_vectors
    inner join topic_vectors on item_vectors.term = topic_vectors.term
    group by item_vectors.arrival, topic_vectors.topic
),

closest as (
    select
        arrival,
        topic
    from cosines
    qualify row_number() over (partition by arrival order by cosine desc, topic asc) = 1
)

select coalesce(closest.topic, '(unmatched)') as topic
from items
left join closest on items.arrival = closest.arrival
order by items.arrival;
