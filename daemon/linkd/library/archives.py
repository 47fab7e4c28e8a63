"""Downloading Cricsheet's archives."""

import re
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import aiohttp

from linkd.errors import BadInput
from linkd.library.errors import NotServed, SourceError, StoreError
from linkd.library.fetcher import Fetcher, Sources
from linkd.sources.files import MB

CREDIT = "Data from Cricsheet (https://cricsheet.org), under the ODC-By 1.0 licence."
_NAME = re.compile(r"[a-z0-9_]{1,80}")
_MOST_BYTES = 2000 * MB  # the largest archive takes 150 MB


def _path(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise BadInput(f"{name[:80]!r} is not an archive's name. Try tests, odis, t20s or ipl.")
    return f"/downloads/{name}_json.zip"


async def download(
    sources: Sources,
    name: str,
    etag: str | None,
    target: Path,
    progress: Callable[[int, int | None], object],
) -> str | None:
    """Save an archive and return its ETag, or return None if that is still `etag`.

    `progress` is told the bytes so far, and the bytes in all.
    """
    fetcher = Fetcher("Cricsheet", sources.cricsheet, sources)

    async def take(response: aiohttp.ClientResponse) -> str | None:
        if response.status == HTTPStatus.NOT_MODIFIED:
            return None
        fetcher.require_success(response)
        with target.open("wb") as file:
            async for chunk in fetcher.chunks(response, _MOST_BYTES):
                file.write(chunk)
                progress(file.tell(), response.content_length)
        return response.headers.get("ETag", "")

    try:
        headers = {"If-None-Match": etag} if etag else {}
        return await fetcher.request(_path(name), take, headers=headers)
    except NotServed:
        raise SourceError(
            f"Cricsheet has no archive called {name}. See https://cricsheet.org/downloads/."
        ) from None
    except OSError as error:
        raise StoreError(
            f"The download cannot be saved in {target.parent}: {error.strerror}. Free some space."
        ) from None


async def check(sources: Sources) -> None:
    """Raise SourceError unless Cricsheet offers its archives."""
    fetcher = Fetcher("Cricsheet", sources.cricsheet, sources)

    async def take(response: aiohttp.ClientResponse) -> None:
        fetcher.require_success(response)

    await fetcher.request(_path("recently_added_7"), take, method="HEAD")
