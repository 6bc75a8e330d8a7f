-- Deletes what was derived from the text of each document in `gone`.
delete from store.segments as segments using gone
where segments.document = gone.document;
delete from store.sentence_labels as labels using gone
where labels.document = gone.document;
