-- One row is a suspected repeat (rank 0) or one of its neighbours, with its telling words in order.
-- Light words are set apart, so that "said" for "announced" does not disturb the alignment.
with pairs as (
    select close.*
    from close
    semi join blend on close.slot = blend.slot and blend.score < 0.6
    -- The fainter neighbours cannot have said a changed phrase in the same words.
    where close.rank <= 3
),

involved as (
    select
        slot,
        rank,
        earlier as sentence
    from pairs
    union all
    select
        slot,
        0 as rank,
        slot as sentence
    from pairs
    where rank = 1
),

tokens as (
    select
        sentences.slot,
        unnest(sentences.word_keys) as word_key,
        generate_subscripts(sentences.word_keys, 1) as place
    from sentences
    semi join involved on sentences.slot = involved.sentence
),

gathered as (
    select
        tokens.slot,
        list_sort(
            list({ 'place': tokens.place, 'term_key': kinds.term_key, 'term': kinds.term, 'tag': kinds.tag })
            filter (where kinds.is_telling)
        ) as words,
        coalesce(list(kinds.term_key) filter (where not kinds.is_telling), []) as light_keys,
        bool_or(kinds.tag = 'passive') as is_passive
    from tokens
    inner join kinds on tokens.word_key = kinds.word_key
    group by tokens.slot
)

select
    involved.slot,
    involved.rank,
    gathered.light_keys,
    gathered.is_passive,
    list_transform(gathered.words, lambda word: word.term_key) as term_keys,
    list_transform(gathered.words, lambda word: word.term) as terms,
    list_transform(gathered.words, lambda word: word.tag) as tags
from involved
inner join gathered on involved.sentence = gathered.slot
