-- One row is a word, with its kind and the prior weight of that kind.
select
    word_key,
    term_key,
    word,
    term,
    tag,
    -- "One" is as often an article as a count.
    tag = 'figure' and term != '1' as is_figure,
    tag = 'date' as is_date,
    tag = 'name' as is_name,
    tag not in ('light', 'about', 'over', 'passive', 'towards', 'stamp', 'particle') as is_telling,
    case
        when tag = 'particle' then 0
        when tag = 'figure' then if(term = '1', 0.3, 1.5)
        when tag in ('about', 'over', 'passive', 'towards', 'stamp') then 0.1
        when tag = 'unit' then 0.3
        when tag in ('light', 'hedge') then 0.5
        -- A lone Chinese character is often a scrap of some word that the segmenter did not know.
        when tag in ('word', 'name') and length(term) = 1 and strlen(term) > 2 then 0.5
        -- An English capital may only open a sentence.
        when tag = 'name' and strlen(term) > length(term) then 1.2
        else 1
    end::double as prior
from words
-- Where the words of a term differ in kind within a sentence, the last of them here stands for it.
order by term_key, prior, is_name, is_date
