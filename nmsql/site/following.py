"""Publishing again when the database changes, often enough to be current and seldom enough to be cheap."""

import asyncio
import logging
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from nmsql.errors import NmsqlError
from nmsql.site import copying
from nmsql.site.cache import Cache
from nmsql.site.published import Published

POLL_SECONDS = 0.5
# An ingest is usually followed by a score, so a change is given this long for the next to join it.
SETTLE_SECONDS = 1.5
# After publishing, rest this long, or for this many times as long as it took, whichever is more.
REST_SECONDS = 6.0
REST_FACTOR = 3
LONGEST_RETRY_SECONDS = 300.0

log = logging.getLogger("nmsql")


async def follow(database: Path, cache: Cache, site: Published) -> None:
    retry = REST_SECONDS
    while True:
        await asyncio.sleep(POLL_SECONDS)
        site.pin()()
        if copying.stamp(database) == site.edition.facts["stamp"]:
            site.is_failing = False
            continue
        await asyncio.sleep(SETTLE_SECONDS)
        try:
            await _publish(database, cache, site)
        except (NmsqlError, OSError) as error:
            log.warning("The site could not be updated, and still shows the last snapshot. %s", error)
            site.is_failing, rest, retry = True, retry, min(2 * retry, LONGEST_RETRY_SECONDS)
        else:
            site.is_failing, retry = False, REST_SECONDS
            rest = max(REST_SECONDS, REST_FACTOR * site.edition.facts["seconds"])
        await asyncio.sleep(rest - SETTLE_SECONDS)


async def _publish(database: Path, cache: Cache, site: Published) -> None:
    """In a process of its own, so that pages stay quick meanwhile and its memory is given back."""
    folder = cache.new_folder()
    command = (sys.executable, "-P", "-m", "nmsql", "publish", "--", database, folder)
    quiet = asyncio.subprocess.DEVNULL
    # However long a score holds the file, waiting for it is no failure.
    patient = os.environ | {"NMSQL_WAIT": "86400"}
    process = await asyncio.create_subprocess_exec(
        *command, stdin=quiet, stdout=quiet, stderr=asyncio.subprocess.PIPE, env=patient
    )
    try:
        _, complaint = await process.communicate()
        if process.returncode:
            raise NmsqlError(complaint.decode(errors="replace").strip().rpartition("\n")[2])
    except BaseException:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        shutil.rmtree(folder, ignore_errors=True)
        raise
    file = folder / Path(site.path).name
    site.path = str(file)
    site.pin()()
    cache.keep_only(file)
