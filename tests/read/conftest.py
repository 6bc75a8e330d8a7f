import pytest

from nmsql.read import Options, read


@pytest.fixture
def load(tmp_path):
    """Save text or bytes under a name, and read the file."""

    def load(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, Options(**options), originals=True)

    return load
