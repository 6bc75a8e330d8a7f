"""What people use today, written the usual way. Each reads the whole file as one topic, in file order.

python everyday.py loop|datasketch|rensa FILE.jsonl zh|en
"""

import json
import re
import sys
from pathlib import Path

PERMUTATIONS = 128
# The Jaccard similarity that the indexes are tuned to find.
SIMILARITY = 0.5


def shingles(text, language):
    """Pairs of characters for Chinese and words for English. Longer shingles ranked the labelled repeats worse."""
    if language == "en":
        return set(re.findall(r"\w+", text.lower())) or {text}
    letters = re.sub(r"\W", "", text)
    return {letters[at : at + 2] for at in range(len(letters) - 1)} or {text}


def loop(texts, language, window=1000):
    """TF-IDF over the whole file, then each item's highest cosine with the items before it."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import linear_kernel

    if language == "zh":
        import jieba

        texts = [" ".join(jieba.cut(text)) for text in texts]
    vectors = TfidfVectorizer(token_pattern=r"\w+", stop_words="english").fit_transform(texts)
    yield 0
    for at in range(1, len(texts)):
        yield linear_kernel(vectors[at], vectors[max(at - window, 0) : at]).max()


def datasketch(texts, language):
    from datasketch import MinHash, MinHashLSH

    pieces = ([piece.encode() for piece in shingles(text, language)] for text in texts)
    sketches = MinHash.generator(pieces, num_perm=PERMUTATIONS)
    return _search(MinHashLSH(threshold=SIMILARITY, num_perm=PERMUTATIONS), sketches)


def rensa(texts, language):
    from rensa import RMinHash, RMinHashLSH

    def sketch(text):
        made = RMinHash(num_perm=PERMUTATIONS, seed=42)
        made.update(list(shingles(text, language)))
        return made

    return _search(RMinHashLSH(threshold=SIMILARITY, num_perm=PERMUTATIONS, num_bands=32), map(sketch, texts))


def _search(index, sketches):
    """Each item's highest estimated similarity with what the index proposes, over all earlier items."""
    kept = []
    for sketch in sketches:
        best = max((sketch.jaccard(kept[key]) for key in index.query(sketch)), default=0)
        if best < 1:
            index.insert(len(kept), sketch)
            kept.append(sketch)
        yield best


TOOLS = {"loop": loop, "datasketch": datasketch, "rensa": rensa}

if __name__ == "__main__":
    tool, path, language = sys.argv[1:]
    with Path(path).open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    print(f"{sum(best < SIMILARITY for best in TOOLS[tool](texts, language))} novel of {len(texts)}")
