"""A file that the first release wrote must stay usable. If this fails, the change needs a new format and an upgrade."""

import gzip
from pathlib import Path

from store.living import scores, stream

from nmsql import Database

SAVED = Path(__file__).with_name("format-1.db.gz")
ROWS = stream("format 1", 12)
RUNS = {"default": {}, "paper": {"profile": "paper", "level": "sentence"}}


def fill(database, rows):
    database.ingest(rows)
    for run, settings in RUNS.items():
        database.score(run, **settings)


def test_a_file_of_format_1_can_be_read_added_to_and_scored(database, tmp_path):
    database.path.write_bytes(gzip.decompress(SAVED.read_bytes()))
    assert sorted(database.documents().column("id")) == sorted(row["id"] for row in ROWS[::2])
    fresh = Database(tmp_path / "fresh.duckdb")
    fill(fresh, ROWS)
    fill(database, ROWS)
    # The default run keeps the weights that it began with, which a later release may have refitted.
    assert [row for row in scores(database) if row[0] == "paper"] == [row for row in scores(fresh) if row[0] == "paper"]
    assert database.runs().column("items") == fresh.runs().column("items")
