-- One row is a sentence with its five closest candidates, closest first, and their cosines.
-- The cosine is between the sentence's weighted vector and the earlier sentence's binary one.
with products as (
    select
        slot,
        earlier,
        sum(weight) as product
    from hits
    group by slot, earlier
),

cosines as (
    select
        products.slot,
        products.earlier,
        round(products.product / sqrt(lengths.squared * bags.size), 9) as cosine
    from products
    inner join lengths on products.slot = lengths.slot
    inner join bags on products.earlier = bags.slot
)

select
    slot,
    arg_max(earlier, cosine + (slot - earlier) * 1e-15, 5) as earlier,
    max(cosine, 5) as cosines
from cosines
group by slot
