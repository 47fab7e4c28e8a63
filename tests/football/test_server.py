from dataclasses import replace

import numpy as np
import pytest

from linkd.football.corrections import read_corrections
from linkd.football.server import viewer_app

HEADERS = {"X-Linkd": "1"}
ROLE = {"kind": "role", "frame": 300, "player": 1, "role": "RCB"}


@pytest.fixture
def stored(home):
    return home / "football" / "corrections.jsonl"


@pytest.fixture
async def client(aiohttp_client, demo, models, stored):
    return await aiohttp_client(viewer_app(demo, models, stored))


async def correct(client, label):
    return await client.post("/v1/football/correct", headers=HEADERS, json={"label": label})


@pytest.mark.parametrize("route", ["match", "frames", "correct"])
@pytest.mark.parametrize(
    "headers", [{}, HEADERS | {"Origin": "https://example.org"}, HEADERS | {"Host": "example.org"}]
)
async def test_web_pages_are_refused(client, route, headers):
    method = "POST" if route == "correct" else "GET"
    assert (await client.request(method, f"/v1/football/{route}", headers=headers)).status == 403


async def test_no_offside_line_is_drawn_while_the_backs_are_out_of_view(
    client, aiohttp_client, demo, models, stored
):
    positions = demo.positions.copy()
    positions[:, 11:16] = np.nan
    cropped = await aiohttp_client(viewer_app(replace(demo, positions=positions), models, stored))
    lines = []
    for viewer in (client, cropped):
        frames = await (await viewer.get("/v1/football/frames", headers=HEADERS)).read()
        lines.append(np.frombuffer(frames, "<f4").reshape(len(demo), -1)[300, 5])
    assert np.isfinite(lines).tolist() == [True, False]


async def home_roles(client):
    match = await (await client.get("/v1/football/match", headers=HEADERS)).json()
    return {line_up["frame"]: line_up["roles"] for line_up in match["lineUps"][0]}


async def test_corrections_of_one_line_up_add_up_across_runs(
    client, stored, aiohttp_client, demo, models
):
    await correct(client, ROLE)
    next_run = await aiohttp_client(viewer_app(demo, models, stored))
    await correct(next_run, ROLE | {"player": 8, "role": "CAM"})
    roles = (await home_roles(next_run))[300]
    assert (roles["1"], roles["3"], roles["8"]) == ("RCB", "RB", "CAM")
    [correction] = read_corrections(stored)
    assert sorted(correction.roles) == sorted(set(roles.values()) - {"GK"})


async def test_a_later_correction_does_not_teach_the_first_mistake_again(client, stored):
    await correct(client, ROLE)
    await correct(client, ROLE | {"frame": 400, "player": 8, "role": "CAM"})
    assert [roles["1"] for roles in (await home_roles(client)).values()][-3:] == [
        "RB",
        *["RCB"] * 2,
    ]
    first, second = read_corrections(stored)
    assert set(second.roles) - set(first.roles) == {"CAM"}


async def test_corrections_survive_an_editor(client, stored):
    await correct(client, ROLE)
    stored.write_bytes(b"\xef\xbb\xbf\r\n" + stored.read_bytes().strip())
    await correct(client, ROLE | {"frame": 400})
    assert len(read_corrections(stored)) == 2


@pytest.mark.parametrize(
    "label",
    [
        ROLE | {"frame": 10**6},
        ROLE | {"player": 0},
        ROLE | {"role": "<b>"},
        {"kind": "receiver", "frame": 0, "receiver": 1},
        {"kind": "trap", "frame": 360, "team": 1, "trap": True},
        {"kind": "trap", "frame": 290, "team": 2, "trap": True},
    ],
)
async def test_a_label_that_makes_no_sense_is_refused(client, stored, label):
    assert (await correct(client, label)).status == 400
    assert not stored.exists()


async def test_a_folder_that_cannot_be_written_is_explained(client, stored):
    stored.parent.write_text("a file in the way")
    assert "Cannot write" in (await (await correct(client, ROLE)).json())["error"]["message"]
    assert (await home_roles(client))[300]["1"] == "RB"


async def test_corrections_from_a_newer_release_are_refused(client, stored):
    await correct(client, ROLE)
    stored.write_text(stored.read_text().replace('"version":1', '"version":2'))
    before = stored.read_bytes()
    error = (await (await correct(client, ROLE)).json())["error"]
    assert "line 1, is damaged or from a newer release" in error["message"]
    assert stored.read_bytes() == before
    assert await home_roles(client)
