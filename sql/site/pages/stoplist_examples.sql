-- One row is a sentence that a stop list cuts better (`$sign` 1) or worse (-1), the most first.
select
    line,
    expected,
    without_list,
    with_list
from stoplist_examples
where gold = $gold and list = $list and gain * $sign > 0
order by gain * $sign desc, line asc
limit 5;
