-- The large tables of a snapshot. Each is filled by the query of its name in ../export.
create table documents (
    document integer primary key,
    topic text not null,
    id text not null,
    position integer not null,
    time text,
    title text,
    text text not null,
    source text,
    url text,
    label integer
);

create table novelty (
    item integer primary key,
    run text not null,
    topic text not null,
    id text not null,
    position integer not null,
    time text,
    text text not null,
    score real not null,
    is_exact integer not null,
    is_novel integer not null,
    match_id text,
    cosine real,
    document_id text not null,
    start integer not null,
    stop integer not null,
    title text,
    source text,
    url text,
    label integer,
    stream integer not null,
    document integer not null,
    match_item integer,
    story_item integer
);

create table site_terms (item integer primary key, size integer not null, terms text not null);

create table site_parts (
    item integer not null,
    sentence integer not null,
    start integer not null,
    stop integer not null,
    score real,
    covers text,
    primary key (item, sentence)
) without rowid;

create table site_streams (
    stream integer primary key,
    run text not null,
    topic text not null,
    items integer not null,
    novel integer not null,
    first_item integer not null,
    last_item integer not null,
    first_time text,
    last_time text
);

create table site_periods (
    stream integer not null,
    first_item integer not null,
    last_item integer not null,
    period text,
    items integer not null,
    novel integer not null,
    primary key (stream, first_item)
) without rowid;

create table site_sources (
    stream integer not null,
    source text not null,
    items integer not null,
    primary key (stream, source)
) without rowid;

-- One row is how a run reads text, as JSON.
create table site_markers (run text primary key, marker text not null);

-- One row is a fact about the snapshot, as JSON: `stamp`, `published`, `seconds` taken and row `counts`.
create table site_facts (key text primary key, value text not null);

-- One row is an item's title and text, with a token for each Chinese character. Only the index is kept.
create virtual table site_search using fts5 (text, content = '', columnsize = 0, tokenize = 'porter unicode61');
