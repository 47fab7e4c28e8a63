"""Serves the viewer and one match, behind the daemon's guard."""

from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import web

from linkd.errors import LinkdError
from linkd.football.corrections import add_correction, read_corrections
from linkd.football.learned.models import Models
from linkd.football.recognise import recognise
from linkd.football.relabel import Receiver, Relabeller, Role, Trap
from linkd.football.sheet import line_up_sheet, match_sheet, packed_frames
from linkd.football.tracking import Tracking
from linkd.web.files import file_routes
from linkd.web.guard import guarded_app
from linkd.web.replies import json_reply, read_body


class _Relabelling(msgspec.Struct):
    label: Role | Receiver | Trap


def viewer_app(tracking: Tracking, models: Models, corrections: Path) -> web.Application:
    recognition = recognise(tracking, models)
    sheet, frames = match_sheet(tracking, recognition), packed_frames(tracking, recognition)
    relabeller = Relabeller(tracking, recognition)

    async def send_match(request: web.Request) -> web.Response:
        line_ups = recognition.line_ups
        # Damaged corrections need not stop the match. Saving another one explains them.
        with suppress(LinkdError):
            line_ups = relabeller.line_ups(read_corrections(corrections))
        return json_reply({**sheet, "lineUps": line_up_sheet(line_ups)})

    async def send_frames(request: web.Request) -> web.Response:
        return web.Response(body=frames)

    async def correct(request: web.Request) -> web.Response:
        label = (await read_body(request, _Relabelling)).label
        add_correction(corrections, relabeller.correction(label, read_corrections(corrections)))
        return json_reply({})

    app = guarded_app()
    app.add_routes(file_routes(Path(__file__).with_name("viewer"), index="index.html"))
    app.router.add_get("/v1/football/match", send_match)
    app.router.add_get("/v1/football/frames", send_frames)
    app.router.add_post("/v1/football/correct", correct)
    return app
