"""JSON in and out, and errors in the interface's one shape."""

import logging
from typing import TypeVar

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from linkd.errors import BadInput, LinkdError

Body = TypeVar("Body")

# By the error's code. Any other error is the request's fault if it is BadInput, and ours if not.
_STATUS = {"unknown_match": 404, "too_long": 413, "source_failed": 502, "source_refused": 502}

_log = logging.getLogger(__name__)


def json_reply(body: object, *, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json"
    )


def error_reply(status: int, code: str, message: str) -> web.Response:
    return json_reply({"error": {"code": code, "message": message}}, status=status)


async def read_body(request: web.Request, shape: type[Body]) -> Body:
    """Return the request's JSON as `shape`, or raise BadInput naming the field at fault."""
    if request.headers.get(hdrs.CONTENT_ENCODING, "identity") != "identity":
        raise BadInput("The request is compressed. Send plain JSON, with no Content-Encoding.")
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"Correct the request's JSON: {error}.") from error
    except RecursionError as error:
        raise BadInput("The request's JSON is nested too deeply. Send a flat object.") from error


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except LinkdError as error:
        status = _STATUS.get(error.code, 400 if isinstance(error, BadInput) else 503)
        return error_reply(status, error.code, str(error))
    except web.HTTPRequestEntityTooLarge:
        limit = request.client_max_size // 2**20
        return error_reply(413, "too_long", f"The request is over {limit} MiB. Send less text.")
    except web.HTTPMethodNotAllowed as error:
        allowed = " or ".join(sorted(error.allowed_methods))
        return error_reply(405, "wrong_method", f"Use {allowed} for this route.")
    except web.HTTPError as error:
        code = error.reason.lower().replace(" ", "_")
        return error_reply(error.status, code, f"{error.reason}. Check the request's address.")
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        _log.exception("Failed to answer %s", request.rel_url.raw_path)
        return error_reply(500, "internal", "linkd failed. Report this with the daemon's output.")
