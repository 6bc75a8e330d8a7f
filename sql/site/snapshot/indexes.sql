-- With the score in them, timelines and their charts are found at any threshold without reading the items.
create index novelty_by_stream on novelty (stream, item, score);
create index novelty_by_source on novelty (stream, source, item, score)
where source is not null;
create index novelty_by_document on novelty (document_id, topic, run);
create index novelty_by_story on novelty (story_item)
where story_item is not null;
create index novelty_by_match on novelty (match_item)
where match_item is not null;
create unique index site_streams_by_name on site_streams (run, topic);
create index site_streams_by_recency on site_streams (run, last_item);
create index topics_by_name on topics (topic);
create index topic_evaluation_by_run on topic_evaluation (run, is_own, topic);
create index topic_average_precision_by_run on topic_average_precision (run, topic);
create index mistakes_by_rank on mistakes (run, kind, rank);
