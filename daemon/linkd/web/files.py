"""Serves a bundled folder of pages, styles and modules."""

from functools import partial
from pathlib import Path

from aiohttp import web

# Stated here because Windows takes types from its registry, where .js can be text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def file_routes(folder: Path, *, index: str) -> list[web.RouteDef]:
    """One route for each file, so that no part of a request ever becomes a path."""
    files = {
        f"/{path.relative_to(folder).as_posix()}": path
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    files["/"] = folder / index
    return [web.get(address, partial(_send, path)) for address, path in files.items()]


async def _send(path: Path, request: web.Request) -> web.FileResponse:
    return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})
