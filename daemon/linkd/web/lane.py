"""Keeps slow work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from linkd.errors import LinkdError

Result = TypeVar("Result")

MAX_WAITING = 256


class Busy(LinkdError):
    code = "busy"


class Lane:
    """Runs jobs one at a time on a thread. More threads would only contend for the interpreter."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting = 0

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._waiting >= MAX_WAITING:
            raise Busy(f"{MAX_WAITING} requests are waiting already. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
