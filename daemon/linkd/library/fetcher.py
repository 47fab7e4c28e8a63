"""Polite HTTP: one request at a time, under linkd's own name, and no further after a refusal."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Self, TypeVar
from urllib.request import getproxies, proxy_bypass

import aiohttp
import tenacity
from yarl import URL

from linkd.errors import BadInput
from linkd.library.errors import NotServed, Refused, SourceError
from linkd.sources.espn.replies import Malformed
from linkd.sources.files import MB

_ATTEMPTS = 4
_MOST_REPLY_BYTES = 10 * MB  # a summary takes up to 2 MB
_LONGEST_RETRY_AFTER_S = 60
_QUIET_AFTER_REFUSAL_S = 900
_LOOPBACK = ("127.0.0.1", "::1", "localhost")

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Sources:
    """Where linkd may fetch from, and how gently."""

    espn: str = "https://site.web.api.espn.com"
    cricsheet: str = "https://cricsheet.org"
    offline: bool = False
    pause_s: float = 1.0  # between requests; back-off is in multiples of it
    timeout_s: float = 20.0  # of silence

    @classmethod
    def at(cls, base: str, *, offline: bool = False) -> Self:
        """One server standing in for both. On this machine there is nobody to spare."""
        try:
            url = URL(base)
        except ValueError:
            url = URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise BadInput(f"LINKD_SOURCES is {base!r}. Set it to a URL, or unset it.")
        base = base.rstrip("/")
        return cls(base, base, offline, pause_s=0.01 if url.host in _LOOPBACK else 1.0)

    @classmethod
    def from_environment(cls) -> Self:
        offline = os.environ.get("LINKD_OFFLINE", "").lower() not in ("", "0", "false", "no")
        base = os.environ.get("LINKD_SOURCES")
        return cls.at(base, offline=offline) if base else cls(offline=offline)


def _proxy_for(url: URL) -> str | None:
    """Not left to aiohttp's `trust_env`, which also sends the default login in ~/.netrc."""
    if url.host in _LOOPBACK or proxy_bypass(url.host or ""):
        return None
    return getproxies().get(url.scheme)


class _Passing(Exception):
    """A failure that may be over by the next attempt."""


class Fetcher:
    """The only way to one source. `name` is the source's, for messages."""

    def __init__(self, name: str, base: str, sources: Sources) -> None:
        self._name, self._base, self._sources = name, base, sources
        self._turn = asyncio.Lock()
        self._next_at = self._refused_until = 0.0

    async def read(self, path: str, parse: Callable[[bytes], _T]) -> _T:
        """Fetch and parse a reply. ESPN sometimes sends a sound body under an error status."""

        async def take(response: aiohttp.ClientResponse) -> _T:
            body = bytearray()
            async with asyncio.timeout(self._sources.timeout_s * 6):
                async for chunk in self.chunks(response, _MOST_REPLY_BYTES):
                    body += chunk
            try:
                return await asyncio.to_thread(parse, bytes(body))
            except Malformed as error:
                self.require_success(response)
                raise _Passing(str(error)) from None

        return await self.request(path, take)

    async def request(
        self,
        path: str,
        take: Callable[[aiohttp.ClientResponse], Awaitable[_T]],
        *,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
    ) -> _T:
        """Give the reply to `take`, backing off and trying again while failures may pass."""
        if self._sources.offline:
            raise SourceError("Fetching is turned off. Unset LINKD_OFFLINE to turn it on.")

        async def attempt() -> _T:
            async with self._response(method, path, headers or {}) as response:
                return await take(response)

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(_Passing),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            wait=tenacity.wait_exponential(multiplier=self._sources.pause_s),
            reraise=True,
        )
        try:
            async with self._turn:
                return await retrying(attempt)
        except _Passing as error:
            raise SourceError(
                f"{self._name} failed: {error}. Try again in a few minutes."
            ) from None

    def require_success(self, response: aiohttp.ClientResponse) -> None:
        status = response.status
        if status == HTTPStatus.NOT_FOUND:
            raise NotServed(f"{self._name} has nothing at {response.url.path}. Try again later.")
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT) or status >= 500:
            raise _Passing(f"it answered {status}")
        if status != HTTPStatus.OK:
            raise SourceError(
                f"{self._name} answered {status}, which linkd does not expect or follow. "
                "Its interface may have changed: look for a newer linkd."
            )

    async def chunks(self, response: aiohttp.ClientResponse, most: int) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in response.content.iter_any():
            size += len(chunk)
            if size > most:
                raise SourceError(f"{self._name} sent over {most // MB:,} MB. Try again later.")
            yield chunk

    @asynccontextmanager
    async def _response(
        self, method: str, path: str, headers: Mapping[str, str]
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        await self._wait_for_turn()
        silence, pause = self._sources.timeout_s, self._sources.pause_s
        try:
            async with (
                aiohttp.ClientSession(
                    headers={"User-Agent": f"linkd/{version('linkd')}", **headers},
                    timeout=aiohttp.ClientTimeout(connect=silence, sock_read=silence),
                    proxy=_proxy_for(URL(self._base)),
                ) as session,
                # A redirect could lead to a host that linkd must leave alone.
                session.request(method, self._base + path, allow_redirects=False) as response,
            ):
                if response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                    self._refused_until = time.monotonic() + _QUIET_AFTER_REFUSAL_S
                    raise self._refusal()
                asked = response.headers.get("Retry-After", "")
                if not response.ok and asked.isdecimal():
                    pause = max(pause, int(asked[:5]))
                yield response
        except aiohttp.ClientSSLError:
            raise SourceError(
                f"The connection to {self._name} cannot be trusted. Check your clock, your proxy "
                "and that Python has its root certificates."
            ) from None
        except aiohttp.ClientConnectorError:
            raise SourceError(f"{self._name} cannot be reached. Check your connection.") from None
        except TimeoutError:
            raise _Passing("it did not answer in time") from None
        except aiohttp.ClientError:
            raise _Passing("the connection broke") from None
        finally:
            self._next_at = time.monotonic() + pause

    async def _wait_for_turn(self) -> None:
        if time.monotonic() < self._refused_until:
            raise self._refusal()
        wait = self._next_at - time.monotonic()
        if wait > _LONGEST_RETRY_AFTER_S:
            raise SourceError(
                f"{self._name} asks for a rest. Try again in {wait / 60:.0f} minutes."
            )
        await asyncio.sleep(wait)

    def _refusal(self) -> Refused:
        return Refused(
            f"{self._name} refused linkd's request (403), so linkd has stopped asking. "
            "Stored matches still work, and linkd import takes Cricsheet's files."
        )
