"""The site."""

import os
from collections.abc import Callable
from pathlib import Path

from nmsql.database.base import Base


def announce(url: str) -> None:
    print(f"Serving at {url} (Ctrl-C stops it)", flush=True)


class Publishing(Base):
    def publish(self, folder: str | os.PathLike[str]) -> Path:
        """Write a folder that `datasette` serves, and return the SQLite snapshot in it. Other files there are kept."""
        from nmsql.site.folder import publish

        return publish(self.path, Path(folder).expanduser(), self.wait, self.progress)

    def serve(self, port: int | None = None, *, ready: Callable[[str], None] = announce) -> None:
        """Serve the site on 127.0.0.1 until interrupted, following the database as it changes.

        With no port it takes the first free one from 8001, and with 0 any. `ready` is called with the address.
        """
        from nmsql.site.server import serve

        serve(self.path, port, self.wait, self.progress, ready)
