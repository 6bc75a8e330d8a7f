"""Small labelled streams, and the measures written out in plain Python."""

import random
from statistics import mean

MEASURES = ("precision", "recall", "f", "redundancy_precision", "redundancy_recall", "redundancy_f")
ENGLISH = "port storm bank rate ship river oil grain coal road school plant".split()  # noqa: SIM905
CHINESE = "港口 台风 银行 利率 轮船 河流 石油 粮食 矿山 道路 学校 工厂".split()  # noqa: SIM905


def stream(seed, size=120, topics=4, words=ENGLISH, prefix="t"):
    """Few words, so that scores tie with each other and with round thresholds. Some labels are wrong or missing."""
    chance, rows = random.Random(seed), []
    for number in range(size):
        topic = f"{prefix}{number % topics}"
        earlier = [row["text"] for row in rows if row["topic"] == topic]
        is_repeat = bool(earlier) and chance.random() < 0.35
        parts = chance.choice(earlier[-4:]).split() if is_repeat else chance.sample(words, chance.randint(2, 4))
        if is_repeat and chance.random() < 0.5:
            parts = [*parts[:4], chance.choice(words)]
        label = None if chance.random() < 0.1 else is_repeat == (chance.random() < 0.1)
        rows.append({"id": f"d{number}", "topic": topic, "text": " ".join(parts), "novel": label})
    return rows


def harmonic(precision, recall):
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def topic_measures(pairs):
    """From one topic's (label, verdict) pairs."""
    found = []
    for kind in (True, False):
        right, given = pairs.count((kind, kind)), sum(verdict == kind for _, verdict in pairs)
        size = sum(label == kind for label, _ in pairs)
        precision, recall = right / given if given else 0, right / (size or 1)
        found += [precision, recall, harmonic(precision, recall)] if size else [None] * 3
    return dict(zip(MEASURES, found, strict=True))


def by_topic(items):
    topics = {}
    for item in items:
        if item["label"] is not None:
            topics.setdefault(item["topic"], []).append((item["label"], item["is_novel"]))
    return {topic: topic_measures(pairs) for topic, pairs in topics.items()}


def summary(items):
    topics, found = by_topic(items).values(), {}
    for kind in ("", "redundancy_"):
        counted = [topic for topic in topics if topic[f"{kind}f"] is not None]
        precision, recall, f = (mean(topic[kind + name] for topic in counted) for name in MEASURES[:3])
        found |= {f"{kind}precision": precision, f"{kind}recall": recall, f"mean_{kind}f": f}
        found[f"{kind}f"] = harmonic(precision, recall)
    pairs = [(item["label"], item["is_novel"]) for item in items]
    return found | {"lost": pairs.count((True, False)), "missed": pairs.count((False, True))}


def average_precision(items):
    """The mean, over redundant items, of the precision among all items that score no higher."""
    scored = [(round(item["score"], 9), not item["label"]) for item in items if item["label"] is not None]
    return mean(mean(hit for score, hit in scored if score <= own) for own, is_redundant in scored if is_redundant)


def items_of(database, run="default"):
    return list(database.query(f"from novelty where run = '{run}' order by topic, position"))


def at(items, threshold):
    return [item | {"is_novel": item["score"] > threshold + 1e-9} for item in items]


def part(row, expected):
    return {name: row[name] for name in expected}
