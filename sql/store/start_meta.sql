-- One row is a fact about a new file.
insert into store.meta values
    ('application', 'nmsql'),
    ('format', $format),
    ('views', ''),
    ('next_document', '0');
