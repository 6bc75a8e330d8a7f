-- One row is a wanted sentence whose very text is in its window, with the earliest such sentence.
with repeated as (
    select digest
    from sentences
    group by digest
    having count(*) > 1
),

looked_back as (
    select
        sentences.slot,
        sentences.is_wanted,
        first_value(case when sentences.is_member then sentences.slot end ignore nulls) over (
            partition by sentences.digest order by sentences.slot
            range between (sentences.slot - sentences.first) preceding
            and (sentences.slot - sentences.stop + 1) preceding
        ) as twin
    from sentences
    semi join repeated on sentences.digest = repeated.digest
)

select
    slot,
    twin
from looked_back
where is_wanted and twin is not null
