-- One row is a labelled topic, in order of arrival. It is Chinese if it has more Han characters than Latin words.
-- A translated topic has the `pattern` of its original: the same labels in the same places.
with sentences as (
    select
        document,
        string_agg(sentence || '=' || label, ',' order by sentence) as labels
    from store.sentence_labels
    group by document
),

described as (
    select
        documents.topic,
        documents.document,
        documents.position,
        documents.label,
        sentences.labels,
        documents.text[:300] as opening,
        coalesce(documents.label::varchar, sentences.labels) as any_label
    from store.documents as documents
    left join sentences on documents.document = sentences.document
    qualify count(any_label) over (partition by documents.topic order by documents.position desc) > 0
)

select
    topic,
    count(*) as size,
    case
        when sum(len(regexp_extract_all(opening, '\p{Han}'))) > sum(len(regexp_extract_all(opening, '[A-Za-z]+')))
            then 'zh'
        else 'en'
    end as language,
    md5(string_agg(concat(label, '/', labels), ' ' order by position)) as pattern
from described
group by topic
order by min(document);
