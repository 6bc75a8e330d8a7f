"""Serving a database's site on this machine alone."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from datasette.app import Datasette
from datasette.plugins import pm

from nmsql.errors import NmsqlError
from nmsql.progress import Progress
from nmsql.site import copying, guards, plugin
from nmsql.site.cache import Cache, cache_of
from nmsql.site.following import follow

HOST = "127.0.0.1"
FIRST_PORT = 8001
# With no port given, this many are tried.
PORTS = 20
# With an earlier snapshot to show, a start waits no longer than this for a writer.
IMPATIENT_SECONDS = 3.0


def serve(database: Path, port: int | None, wait: float, progress: Progress, ready: Callable[[str], None]) -> None:
    with _bound(port) as listener, cache_of(database) as cache:
        file = _first_snapshot(database, cache, wait, progress)
        cache.keep_only(file)
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(database.absolute(), cache, file, listener, ready))


def _first_snapshot(database: Path, cache: Cache, wait: float, progress: Progress) -> Path:
    file, stamp = cache.latest() or (None, None)
    if file and stamp == copying.stamp(database):
        return file
    from nmsql.site.folder import publish
    from nmsql.store.files import InUseError

    try:
        return publish(database, cache.new_folder(), min(wait, IMPATIENT_SECONDS) if file else wait, progress)
    except InUseError:
        if file:
            return file
        raise


async def _run(database: Path, cache: Cache, file: Path, listener: socket.socket, ready: Callable[[str], None]) -> None:
    if not pm.is_registered(plugin):  # As when nmsql runs from a checkout that is not installed.
        pm.register(plugin, "nmsql")
    # Given Rich, Datasette prints pages of traceback for each mistyped query, and the site stands still meanwhile.
    pm.get_plugin("datasette.handle_exception").rich = None
    datasette = Datasette(config_dir=file.parent)
    await datasette.invoke_startup()
    [site] = plugin.snapshots(datasette)
    # Loads the templates and the segmenter, which would slow the first visit.
    await datasette.client.get("/")
    config = uvicorn.Config(
        guards.local_only(datasette.app()),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    ready(f"http://{HOST}:{listener.getsockname()[1]}/")
    following = asyncio.create_task(follow(database, cache, site))

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            """Uvicorn ends the process with the signal that stopped it, so a publication is called off first."""
            following.cancel()
            await asyncio.wait([following])
            await super().shutdown(sockets)

    await Server(config).serve([listener])


def _bound(port: int | None) -> socket.socket:
    """Bound before publishing, so that a port in use is reported at once."""
    if port is not None and not 0 <= port <= 65535:
        raise NmsqlError(f"--port is a number from 0 to 65535, not {port}.")
    for candidate in range(FIRST_PORT, FIRST_PORT + PORTS) if port is None else [port]:
        try:
            return socket.create_server((HOST, candidate))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
    raise NmsqlError(f"Port {candidate} {reason}. Choose another with --port.")
