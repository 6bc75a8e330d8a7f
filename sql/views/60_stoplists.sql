-- One row is a stop list's word precision, recall and F on a gold segmentation, beside `none` and `jieba`.
-- `gain` is F less that of `none`, and lies between `gain_low` and `gain_high` with 95% confidence.
create or replace view stoplist_evaluation as
select
    gold,
    list,
    rank() over (partition by gold order by f desc) as rank,
    precision,
    recall,
    f,
    gain,
    gain_low,
    gain_high,
    t1,
    t2,
    t3,
    entries,
    lines,
    words
from store.stoplist_scores
order by gold asc, f desc, list asc;

-- One row is a stop list's result at thresholds that all the lists share, and its rank among them there.
create or replace view stoplist_sweep as
select
    gold,
    list,
    varied,
    t1,
    t2,
    t3,
    precision,
    recall,
    f,
    rank() over (partition by gold, varied, t1, t2, t3 order by f desc) as rank
from store.stoplist_sweep
order by gold, varied, t1, t2, t3, list;

-- One row is a word of a stop list: the gold words found only with it (`helped`), those found only without it
-- (`hurt`), and how much F the list would lose without it (`gain`).
create or replace view stoplist_words as
select
    gold,
    list,
    word,
    helped,
    hurt,
    helped - hurt as net,
    gain
from store.stoplist_words
order by gold asc, list asc, gain desc, word asc;

-- One row is a sentence cut without a stop list and with it. `gain` is how many more gold words the list finds.
create or replace view stoplist_examples as
select
    gold,
    list,
    line,
    gain,
    expected,
    without_list,
    with_list
from store.stoplist_examples
order by gold asc, list asc, gain desc, line asc;
