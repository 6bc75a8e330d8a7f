import ast
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "nmsql"
# Each folder may import only from those before it, and from the small modules beside them.
FOLDERS = [
    "store",
    "read",
    "write",
    "text",
    "ingest",
    "stopwords",
    "score",
    "results",
    "evaluate",
    "site",
    "database",
    "cli",
]


def folders_imported(file):
    statements = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.ImportFrom)]
    paths = [f"{statement.module}.{alias.name}".split(".") for statement in statements for alias in statement.names]
    return {path[1] for path in paths if path[0] == "nmsql"} & set(FOLDERS)


def test_imports_point_one_way():
    for file in PACKAGE.glob("*/**/*.py"):
        folder = file.relative_to(PACKAGE).parts[0]
        assert folders_imported(file) <= set(FOLDERS[: FOLDERS.index(folder) + 1]), file
