"""The whole-history peer: every pair with a cosine of 0.8 or more, by sparse_dot_topn on all cores.

python all_history.py FILE.jsonl zh|en
"""

import json
import os
import sys
from pathlib import Path

from scipy_scan import CountVectorizer, analyzer, normalize
from sparse_dot_topn import sp_matmul_topn

path, language = sys.argv[1:]
with Path(path).open(encoding="utf-8") as lines:
    texts = [json.loads(line)["text"] for line in lines]
vectors = normalize(CountVectorizer(analyzer=analyzer(language), dtype="float32").fit_transform(texts)).tocsr()
pairs = sp_matmul_topn(vectors, vectors.T.tocsr(), top_n=10, threshold=0.8, n_threads=os.cpu_count())
print(f"{pairs.nnz} pairs")
