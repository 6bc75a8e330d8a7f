import pytest

from nmsql import Database


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "news.duckdb")
