-- The database's large views, over the snapshot's compact tables. The casts let Datasette's filters compare numbers.
create view term_item as
select
    novelty.run,
    novelty.topic,
    novelty.id,
    cast(terms.key as text) as term,
    cast(terms.value as integer) as tf,
    novelty.item
from novelty
cross join site_terms on novelty.item = site_terms.item
cross join json_each(site_terms.terms) as terms;

create view sentence_novelty as
select
    novelty.run,
    novelty.topic,
    novelty.id,
    novelty.document_id || ':' || parts.sentence as sentence_id,
    novelty.document_id,
    parts.sentence,
    parts.start,
    parts.stop,
    substr(novelty.text, parts.start - novelty.start + 1, parts.stop - parts.start) as text,
    parts.score,
    cast(coalesce(parts.score > runs.threshold + 1e-9, 0) as integer) as is_novel,
    novelty.item
-- Read in this order, a document's sentences reach `document_novelty` in theirs.
from novelty
cross join runs on novelty.run = runs.run
cross join site_parts as parts on novelty.item = parts.item
where runs.profile = 'default';

create view document_novelty as
select
    run,
    topic,
    document_id as id,
    cast(count(score) as integer) as sentences,
    cast(sum(is_novel) as integer) as novel_sentences,
    cast(total(is_novel * (stop - start)) / sum((score is not null) * (stop - start)) as real) as new_share,
    group_concat(case when is_novel then text end, ' ') as new_text
from sentence_novelty
group by document_id, topic, run;

create view coverage as
select
    novelty.run,
    novelty.topic,
    novelty.id,
    novelty.document_id,
    parts.sentence,
    cast(covers.key + 1 as integer) as rank,
    earlier.id as earlier_id,
    earlier.document_id as earlier_document_id,
    cast(json_extract(covers.value, '$[1]') as integer) as earlier_sentence,
    cast(json_extract(covers.value, '$[2]') as integer) as earlier_start,
    cast(json_extract(covers.value, '$[3]') as integer) as earlier_stop,
    substr(
        earlier.text,
        json_extract(covers.value, '$[2]') - earlier.start + 1,
        json_extract(covers.value, '$[3]') - json_extract(covers.value, '$[2]')
    ) as earlier_text,
    earlier.time as earlier_time,
    earlier.source as earlier_source,
    novelty.item
from novelty
cross join site_parts as parts on novelty.item = parts.item
cross join json_each(parts.covers) as covers
cross join novelty as earlier on earlier.item = json_extract(covers.value, '$[0]');

create view story_items as
select
    repeats.run,
    repeats.topic,
    firsts.id as story_id,
    repeats.id,
    repeats.position,
    repeats.time,
    repeats.text,
    repeats.score,
    repeats.source,
    repeats.url,
    repeats.item
from novelty as repeats
inner join novelty as firsts on repeats.story_item = firsts.item
where repeats.story_item is not null;

create view stories as
select
    firsts.run,
    firsts.topic,
    firsts.id,
    firsts.position,
    firsts.time,
    firsts.title,
    firsts.text,
    firsts.source,
    firsts.url,
    firsts.score,
    firsts.is_novel,
    cast((
        select count(*) from novelty as repeats
        where repeats.story_item = firsts.item
    ) as integer) as repeats,
    (
        select json_group_array(seen.source)
        from (
            select distinct members.source
            from novelty as members
            where (members.story_item = firsts.item or members.item = firsts.item) and members.source is not null
            order by members.source
        ) as seen
    ) as sources,
    (
        select max(members.time) from novelty as members
        where members.story_item = firsts.item or members.item = firsts.item
    ) as last_seen,
    firsts.item
from novelty as firsts
where firsts.story_item is null;
