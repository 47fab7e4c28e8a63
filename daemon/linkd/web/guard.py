"""Admits the extension and the daemon's own pages, and refuses every web page.

There is no token. The Host check stops DNS rebinding. A page cannot add the X-Linkd header without
a preflight, and no CORS header is ever sent, so the preflight fails.
"""

import re

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from linkd.web.replies import error_reply, explain_errors

HOST = "127.0.0.1"
API_HEADER = "X-Linkd"
API_VERSION = "1"

_EXTENSION_ORIGIN = re.compile(
    r"chrome-extension://[a-p]{32}|moz-extension://[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
)
_REPLY_HEADERS = {
    API_HEADER: API_VERSION,  # tells the extension that it has not reached some other program
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def guarded_app() -> web.Application:
    """Return an application with no routes yet, behind the guard, whose errors are JSON."""
    # A compressed body would be unpacked to its end, however far that is past the size limit.
    app = web.Application(
        middlewares=[guard, explain_errors], handler_args={"auto_decompress": False}
    )
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    _, port = request.get_extra_info("sockname", (HOST, 0))
    own_hosts = (f"{HOST}:{port}", f"localhost:{port}")
    if request.headers.get(hdrs.HOST, "").lower() not in own_hosts:
        return error_reply(403, "forbidden", f"Address the daemon as http://{HOST}:{port}.")

    origin = request.headers.get(hdrs.ORIGIN)
    if not (
        origin is None
        or origin in (f"http://{host}" for host in own_hosts)
        or _EXTENSION_ORIGIN.fullmatch(origin)
    ):
        return error_reply(403, "forbidden", "Web pages may not call linkd. Use the extension.")

    if request.path.startswith("/v1/"):
        version = request.headers.get(API_HEADER)
        if version is None:
            return error_reply(403, "forbidden", f"Send the header {API_HEADER}: {API_VERSION}.")
        if version != API_VERSION:
            return error_reply(
                400,
                "wrong_version",
                f"This daemon speaks version {API_VERSION} of the interface. "
                "Update linkd and reload the extension.",
            )
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_REPLY_HEADERS)
