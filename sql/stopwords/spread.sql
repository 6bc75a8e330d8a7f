-- One row is a word of `$words`, which spaces separate, best stop word first.
-- The text is cut into passages of `$passage` words. `evenness` is the number of passages that hold the word, over
-- the number that would if its occurrences fell at random: near 1 for grammar, and low for a subject, which clumps.
with words as (
    select string_split($words, ' ') as words
),

occurrences as (
    select
        unnest(words) as word,
        unnest(range(len(words))) // $passage as passage
    from words
),

totals as (
    select
        count(*) as occurrences,
        max(passage) + 1 as passages
    from occurrences
),

counts as (
    select
        word,
        count(*) as occurrences,
        count(distinct passage) as passages
    from occurrences
    group by word
    having count(*) >= $fewest
),

measures as (
    select
        counts.word,
        counts.occurrences,
        counts.occurrences / totals.occurrences as frequency,
        least(1, counts.passages / (totals.passages * (1 - pow(1 - 1 / totals.passages, counts.occurrences))))
            as evenness
    from counts
    cross join totals
)

select
    word,
    occurrences,
    frequency,
    evenness,
    frequency * pow(evenness, $power) as score
from measures
order by score desc, word asc;
