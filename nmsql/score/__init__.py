"""Scoring runs. `engine` has each batch segmented, read as a stream, scored by `paper` or `default`, and stored.

Words that the scorers and their SQL share:

- slot: an item's place in a stream, or under the default profile a sentence's.
- member: an item that history holds. Under `seen` history, every item is one.
- block: consecutive items that one query, or one chain of queries, scores. Its sentences are the wanted ones.
- posting: a term of a member, as the inverted index lists it.
- twin: an earlier sentence with the very same text.
- lane: a single-threaded database in memory. Each core runs blocks in one.
"""
