-- One row is an n-gram of `information`, in order, with the factor that the stop list `$words` gives it:
-- equation 7 of Zou et al. (2006). Where both of its cases hold, the n-gram is itself a stop word and gets 1.5.
-- At most one word decides a factor by itself. `decider` is that word's index in `$words` from 0, or else -1, and
-- `otherwise` is the factor that the list would give without it.
with stop_words as (
    select
        unnest($words::varchar[]) as word,
        unnest(range(len($words::varchar[]))) as word_index
),

parts as (
    select
        gram,
        unnest([gram[1], gram[2], gram[3], gram[4], gram[1:2], gram[2:3], gram[3:4], gram[1:3], gram[2:4]]) as part
    from information
),

containing as (
    select
        parts.gram,
        if(min(stop_words.word_index) = max(stop_words.word_index), min(stop_words.word_index), -1) as only_word
    from parts
    inner join stop_words on parts.part = stop_words.word
    where parts.part != parts.gram
    group by parts.gram
)

select
    case
        when stop_words.word is not null then 1.5
        when containing.gram is not null then 0.5
        else 1
    end::double as factor,
    coalesce(stop_words.word_index, containing.only_word, -1) as decider,
    if(stop_words.word is not null and containing.gram is not null, 0.5, 1)::double as otherwise
from information
left join stop_words on information.gram = stop_words.word
left join containing on information.gram = containing.gram
order by information.gram;
