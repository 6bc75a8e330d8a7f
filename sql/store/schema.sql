-- The tables of a database. They live in the schema `store`; users read the views in `main`.
-- There are no keys or indexes: they would triple the time to load, and scans of these tables take milliseconds.
create schema store;

-- One row is a fact about the file: `application`, `format`, `next_document`, and `views`, a digest of their text.
create table store.meta (key varchar not null, value varchar not null);

-- One row is a topic. `size` counts its documents. A `description` routes documents that arrive without a topic.
create table store.topics (topic varchar not null, size integer not null, description varchar);

-- One row is an input row. Naming the compression saves DuckDB trying each kind. Text is read too often to pack.
create table store.documents (  -- noqa: PRS
    -- Rises with arrival and is never used again, so an edited text gets a new one.
    document bigint not null,
    topic varchar not null using compression dictionary,
    id varchar not null using compression fsst,
    -- From 0 within the topic, without gaps, by `sort_time` and then by arrival.
    position integer not null,
    -- In UTC.
    time timestamp,
    -- `time`, or for an undated row the latest time that its topic had seen when it arrived; null sorts first.
    sort_time timestamp,
    text varchar not null using compression uncompressed,
    title varchar,
    source varchar,
    url varchar,
    label boolean,
    -- Set where the input came in sentences: `text` then has one sentence to a line, and these are their numbers.
    sentence_numbers integer[],
    -- Set where the input came tagged: white-space separated `word/tag`, whose words spell `text`.
    tagged varchar
);

-- One row is the label of a sentence.
create table store.sentence_labels (document bigint not null, sentence integer not null, label boolean not null);

-- One row is a way to cut text into words. Runs with an equal `recipe` share it.
-- `libraries` names the versions that did the cutting, and `model` holds the boundary segmenter's statistics.
create table store.segmentations (
    segmentation integer not null,
    recipe varchar not null,
    libraries varchar not null,
    model blob not null
);

-- One row is a word that a segmentation has met. Words with the same `term` (its stem, say) share a `term_key`.
create table store.words (  -- noqa: PRS
    segmentation integer not null,
    word_key integer not null,
    word varchar not null using compression uncompressed,
    tag varchar not null,
    term varchar not null using compression uncompressed,
    term_key integer not null
);

-- One row is a sentence, or a whole document as its sentence 0, as words in order. Offsets count characters from 0.
create table store.segments (
    segmentation integer not null,
    document bigint not null,
    sentence integer not null,
    start integer not null,
    stop integer not null,
    -- A hash of the normalised text, equal for identical texts; 0 under the paper's profiles, which have no use for it.
    digest bigint not null,
    word_keys integer[] not null
);

-- One row is a run. `choices` holds, as JSON, the options that the user gave; the profile supplies the rest.
create table store.runs (
    run varchar not null,
    profile varchar not null,
    level varchar not null,
    history varchar not null,
    -- Null for no limit.
    window_size integer,
    within_seconds bigint,
    threshold double not null,
    -- The stored scores give the right verdicts for any threshold in this range.
    lowest_threshold double not null,
    highest_threshold double not null,
    segmentation integer not null,
    -- Null to keep any tag that is not dropped.
    kept_tags varchar[],
    dropped_tags varchar[] not null,
    stop_words varchar[] not null,
    -- The default profile's fitted weights, as JSON.
    weights varchar,
    choices varchar not null
);

-- One row says that a run has scored the first `scored` documents of a topic.
create table store.progress (run varchar not null, topic varchar not null, scored integer not null);

-- One row is an item's score in a run. The match is the closest item of its history.
create table store.scores (
    run varchar not null,
    document bigint not null,
    sentence integer,
    start integer not null,
    stop integer not null,
    -- True for a document, and for a sentence that is the only one of its document.
    is_whole boolean not null,
    -- From 0 within the topic, counting items of the run's level.
    position integer not null,
    score double not null,
    is_exact boolean not null,
    match_document bigint,
    match_sentence integer,
    cosine double
);

-- One row is a sentence as the default profile judged it, with the earlier sentences that cover it, closest first.
-- A sentence that says nothing, such as a byline, has a null score and does not count towards its document's.
create table store.evidence (
    run varchar not null,
    document bigint not null,
    sentence integer not null,
    start integer not null,
    stop integer not null,
    score double,
    earlier_documents bigint[],
    earlier_sentences integer[]
);

-- One row is a labelled item's verdict at a threshold for which the run's own scores do not hold.
create table store.sweeps (
    run varchar not null,
    threshold double not null,
    document bigint not null,
    sentence integer,
    is_novel boolean not null
);

-- One row is a stop list's result on a gold segmentation, or that of `none` or `jieba`.
create table store.stoplist_scores (
    gold varchar not null,
    list varchar not null,
    precision double not null,
    recall double not null,
    f double not null,
    gain double not null,
    gain_low double not null,
    gain_high double not null,
    t1 double,
    t2 double,
    t3 double,
    entries integer,
    lines integer not null,
    words integer not null
);

-- One row is a stop list's result at thresholds that all the lists share. `varied` names the one being swept.
create table store.stoplist_sweep (
    gold varchar not null,
    list varchar not null,
    varied varchar not null,
    t1 double not null,
    t2 double not null,
    t3 double not null,
    precision double not null,
    recall double not null,
    f double not null
);

-- One row is what a stop list owes to one of its words.
create table store.stoplist_words (
    gold varchar not null,
    list varchar not null,
    word varchar not null,
    helped integer not null,
    hurt integer not null,
    gain double not null
);

-- One row is a sentence of a gold segmentation, as cut without a stop list and with it.
create table store.stoplist_examples (
    gold varchar not null,
    list varchar not null,
    line integer not null,
    gain integer not null,
    expected varchar not null,
    without_list varchar not null,
    with_list varchar not null
);

-- One row is a method of the last experiment, on one language at one level.
create table store.experiment_summary (
    level varchar not null,
    language varchar not null,
    method varchar not null,
    best_f double,
    best_threshold double,
    best_redundancy_f double,
    best_redundancy_threshold double,
    average_precision double,
    baseline_precision double,
    baseline_f double,
    redundant_share double,
    topics integer not null,
    labelled integer not null,
    redundant integer not null
);

-- One row is such a method at a threshold, with the columns of `evaluation`.
create table store.experiment_curves (
    level varchar not null,
    language varchar not null,
    method varchar not null,
    threshold double not null,
    precision double,
    recall double,
    f double,
    redundancy_precision double,
    redundancy_recall double,
    redundancy_f double,
    mean_f double,
    mean_redundancy_f double,
    topics integer not null,
    labelled integer not null,
    novel integer not null,
    redundant integer not null,
    lost integer not null,
    missed integer not null,
    is_own boolean not null
);

-- One row is the difference between two such methods in one measure.
create table store.experiment_comparisons (
    level varchar not null,
    first varchar not null,
    second varchar not null,
    measure varchar not null,
    first_value double not null,
    second_value double not null,
    difference double not null,
    low double,
    high double,
    is_paired boolean not null,
    finding varchar not null
);
