-- One row is an item, in order, with the length of its vector of raw term frequencies.
select sqrt(list_inner_product(counts, counts)) as length
from items
