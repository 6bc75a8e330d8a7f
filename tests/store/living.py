"""What the tests of a living database share."""

import random
import subprocess
import sys
from datetime import datetime, timedelta

import duckdb

NMSQL = [sys.executable, "-m", "nmsql"]
WORDS = ["bank", "rate", "storm", "harbour", "rocket", "orbit", "merger", "factory", "recall", "engine", "coast"]
HAN_WORDS = ["央行", "利率", "台风", "港口", "火箭", "轨道", "收购", "工厂", "召回", "发动机", "海岸"]


def select(database, query):
    """Read as any DuckDB client would."""
    with duckdb.connect(database.path, read_only=True) as connection:
        return connection.execute(query).fetchall()


def column(database, query):
    return [value for (value,) in select(database, query)]


def order(database):
    return column(database, "select id from documents order by topic, position")


def scores(database):
    query = "select run, topic, id, position, round(score, 8), is_novel, match_id from novelty order by all"
    return select(database, query)


def command(*arguments, **options):
    return subprocess.run([*NMSQL, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


def day(number):
    return (datetime(2025, 1, 1) + timedelta(days=number)).isoformat()


def story(chance):
    """So few words that stories overlap."""
    words, space, stop = chance.choice([(WORDS, " ", ". "), (HAN_WORDS, "", "。")])
    sentences = (space.join(chance.choices(words, k=chance.randint(2, 5))) for _ in range(chance.randint(1, 3)))
    return "".join(sentence.capitalize() + stop for sentence in sentences).strip()


def stream(seed, size):
    """Rows in order of their distinct times, in two topics, with some reprints."""
    chance = random.Random(seed)
    rows = []
    for number in range(size):
        text = chance.choice(rows)["text"] if rows and chance.random() < 0.2 else story(chance)
        rows.append({"id": f"r{number}", "topic": chance.choice("aab"), "time": day(number), "text": text})
    return rows
