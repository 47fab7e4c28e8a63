import asyncio
import io
import json
import re
import textwrap
import threading
from importlib.metadata import version

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.api.limits import MAX_TEXT_CHARACTERS
from linkd.library.store import Store
from linkd.web import lane, routes
from tests.replay.server import Reply

STUMPING = "Ashgrove was stumped for 30"
REPORT = {"match": demo.MATCH_ID, "text": demo.report()}
POST_ROUTES = ["identify", "matches", "match", "link", "annotate", "correct"]


async def ask(client, route, body):
    reply = await client.post(f"/v1/{route}", json=body)
    assert reply.status == 200, await reply.text()
    return await reply.json()


async def refusal(reply):
    error = (await reply.json())["error"]
    return reply.status, error["code"], error["message"]


def phrase_of(link, text):
    return text.encode("utf-16-le")[2 * link["start"] : 2 * link["end"]].decode("utf-16-le")


async def test_health_gives_the_version(client):
    assert await (await client.get("/v1/health")).json() == {"version": version("linkd")}


async def test_a_dismissal_links_to_its_ball(client, selection):
    link = await ask(client, "link", selection(STUMPING))
    assert (link["kind"], link["subclass"], link["balls"]) == ("single", "OUT", ["1:12.3.0"])
    assert link["ranked"][0] == "1:12.3.0"
    assert len(set(link["ranked"])) == 10
    assert 0.5 < link["confidence"] <= 1
    assert all(choice["card"] for choice in [link, *link["alternatives"]] if choice["balls"])


async def test_an_innings_links_to_every_ball_faced(client, selection):
    link = await ask(client, "link", selection("98 off 63 balls"))
    assert link["kind"] == "multi"
    assert link["balls"] == [d.id for d in demo.match().deliveries if d.batter == "T Marchetti"]


async def test_the_demo_report_is_annotated_in_order(client):
    report = await (await client.get("/v1/demo")).json()
    links = (await ask(client, "annotate", report))["links"]
    edges = [edge for link in links for edge in (link["start"], link["end"])]
    assert len(links) >= 15
    assert edges == sorted(edges)
    assert all(link["balls"] for link in links)


ODD_TEXT = {
    "emoji": lambda text: text.replace(". ", ". 🏏🏆 "),
    "other scripts": lambda text: text.replace("\n\n", "\n\nक्रिकेट كريكيت 板球 𠮷.\n\n", 1),
    "curly quotes": lambda text: text.replace("'", "\u2019"),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "non-breaking hyphens": lambda text: text.replace("-", "\u2011"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "zero-width spaces": lambda text: text.replace(", ", ", \u200b"),
    "soft hyphens": lambda text: re.sub(r"([a-z]{3})([a-z]{3})", "\\1\xad\\2", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "capitals": str.upper,
}


@pytest.mark.parametrize("oddity", ODD_TEXT)
async def test_odd_text_links_as_clean_text_does_with_exact_offsets(client, selection, oddity):
    async def linked(change):
        text = change(demo.report())
        links = (await ask(client, "annotate", REPORT | {"text": text}))["links"]
        links.append(await ask(client, "link", selection(change(STUMPING), text)))
        return [(phrase_of(link, text), link["balls"]) for link in links]

    change = ODD_TEXT[oddity]
    assert change(demo.report()) != demo.report()
    assert await linked(change) == [(change(phrase), balls) for phrase, balls in await linked(str)]


async def test_hard_wrapped_text_links_as_unwrapped_text_does(client):
    lines = demo.report().split("\n")
    wrapped = "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in lines)
    expected = await ask(client, "annotate", REPORT)
    assert await ask(client, "annotate", REPORT | {"text": wrapped}) == expected


async def test_empty_text_has_no_links(client):
    assert await ask(client, "annotate", REPORT | {"text": ""}) == {"links": []}


async def test_a_match_stored_while_serving_is_found_and_linked(client, home, selection):
    assert await ask(client, "matches", {"query": "mariners"}) == {"matches": []}
    with Store(home) as store:
        store.add([replace(demo.match(), id="7")])
    (listed,) = (await ask(client, "matches", {"query": "mariners"}))["matches"]
    assert (listed["id"], listed["title"]) == ("7", demo.match().title)
    assert (await ask(client, "identify", {"text": demo.report()}))["match"] == "7"
    assert "heaves at thin air" in json.dumps(await ask(client, "match", {"match": "7"}))
    assert (await ask(client, "link", selection(STUMPING) | {"match": "7"}))["kind"] == "single"


@pytest.mark.parametrize(("route", "field"), [("match", "innings"), ("annotate", "links")])
async def test_a_slow_crawl_is_loading_until_it_ends(
    replay, invented_match, start_daemon, monkeypatch, route, field
):
    monkeypatch.setattr(routes, "CRAWL_WAIT_S", 0.1)
    replay.serve(invented_match)
    replay.hold("playbyplay")
    client, body = await start_daemon(), REPORT | {"match": invented_match.id, "fetch": True}
    reply = await client.post(f"/v1/{route}", json=body)
    assert (reply.status, await reply.json()) == (202, {"state": "loading"})
    monkeypatch.setattr(routes, "CRAWL_WAIT_S", 60)
    replay.release()
    assert (await ask(client, route, body))[field]
    assert replay.count("summary") == 1


async def test_a_sources_refusal_is_passed_on(replay, invented_match, start_daemon):
    replay.serve(invented_match)
    replay.fail("summary", Reply(403))
    client = await start_daemon()
    reply = await client.post("/v1/annotate", json=REPORT | {"match": invented_match.id})
    assert (await refusal(reply))[:2] == (502, "source_refused")


@pytest.mark.parametrize("route", ["match", "link", "annotate"])
@pytest.mark.parametrize("match", ["404404", "../matches", "' OR 1 --"])
async def test_an_unknown_match_is_named(client, selection, route, match):
    reply = await client.post(f"/v1/{route}", json=selection(STUMPING) | {"match": match})
    status, code, message = await refusal(reply)
    assert (status, code) == (404, "unknown_match")
    assert "linkd " in message or "id" in message


@pytest.mark.parametrize(("start", "end"), [(-1, 4), (4, 4), (5, 4), (0, 10**6)])
async def test_a_bad_span_gets_the_valid_range(client, start, end):
    reply = await client.post("/v1/link", json=REPORT | {"start": start, "end": end})
    status, code, message = await refusal(reply)
    assert (status, code) == (400, "bad_span")
    assert f"<= {len(demo.report())}" in message


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b"match=demo", "malformed"),
        (b"[]", "Expected `object`"),
        (b'{"match": "demo"}', "`text`"),
        (b'{"match": 7, "text": ""}', "$.match"),
        (b'{"match": "demo", "text": "\xff"}', "JSON"),
        (b'{"match": "demo", "text": "\\ud83c and on"}', "JSON"),
    ],
)
async def test_a_bad_body_is_explained(client, body, cause):
    status, code, message = await refusal(await client.post("/v1/annotate", data=body))
    assert (status, code) == (400, "bad_input")
    assert cause in message


@pytest.mark.parametrize("route", POST_ROUTES)
async def test_a_huge_body_is_refused(client, route):
    reply = await client.post(f"/v1/{route}", data=io.BytesIO(b" " * (2**20 + 1)))
    assert (await refusal(reply))[:2] == (413, "too_long")


@pytest.mark.parametrize("route", ["identify", "link", "annotate", "correct"])
async def test_too_long_a_text_is_refused(client, route):
    body = REPORT | {"text": "a" * (MAX_TEXT_CHARACTERS + 1), "start": 0, "end": 1}
    reply = await client.post(f"/v1/{route}", json=body | {"choice": {"kind": "none"}})
    status, code, message = await refusal(reply)
    assert (status, code) == (413, "too_long")
    assert "200,000" in message


async def test_a_wrong_route_or_method_is_an_error_in_json(client):
    assert (await refusal(await client.get("/v1/lnik")))[:2] == (404, "not_found")
    assert await refusal(await client.get("/v1/link")) == (
        405,
        "wrong_method",
        "Use POST for this route.",
    )


words = st.sampled_from([*demo.report().split()[:120], "\n", "🏏", "\0", "\u200b", "9" * 30])
values = st.none() | st.integers(-1, 60) | st.text(max_size=8)
bodies = st.fixed_dictionaries(
    {
        "match": st.just(demo.MATCH_ID) | st.text(max_size=4),
        "text": st.lists(words, max_size=30).map(" ".join) | st.text(),
        "start": st.integers(0, 10),
        "end": st.integers(0, 40),
        "choice": st.just({"kind": "none"}),
    },
    optional=dict.fromkeys(["url", "title", "published", "page_match", "query"], values),
)


@given(route=st.sampled_from(POST_ROUTES), body=bodies)
async def test_no_request_makes_the_daemon_fail(client, route, body):
    async with client.post(f"/v1/{route}", json=body) as reply:
        assert reply.status < 500


async def test_fifty_tabs_get_the_answers_that_one_would(start_daemon, linker):
    paragraphs = demo.report().split("\n\n")
    bodies = [REPORT | {"text": "\n\n".join(paragraphs[n % 10 :][:2])} for n in range(50)]
    client = await start_daemon()
    alone = [await ask(client, "annotate", body) for body in bodies[:10]]
    assert alone[0]["links"]
    client = await start_daemon(type(linker).load())
    assert await asyncio.gather(*(ask(client, "annotate", body) for body in bodies)) == alone * 5


async def test_health_and_selections_are_answered_while_reports_wait(
    start_daemon, linker, selection, monkeypatch
):
    release = threading.Event()

    class Stalled:
        link = linker.link

        def annotate(self, match, text):
            release.wait(60)
            return []

    monkeypatch.setattr(lane, "MAX_WAITING", 50)
    client = await start_daemon(Stalled())
    tabs = [asyncio.ensure_future(client.post("/v1/annotate", json=REPORT)) for _ in range(51)]
    try:
        (one_too_many,), waiting = await asyncio.wait(tabs, return_when=asyncio.FIRST_COMPLETED)
        assert (await refusal(one_too_many.result()))[:2] == (503, "busy")
        assert (await client.get("/v1/health")).status == 200
        assert (await ask(client, "link", selection(STUMPING)))["balls"] == ["1:12.3.0"]
        assert not any(tab.done() for tab in waiting)
    finally:
        release.set()
    assert [reply.status for reply in await asyncio.gather(*waiting)] == [200] * 50


async def test_a_report_is_not_linked_for_a_caller_who_gave_up(start_daemon):
    begun, release, linked = threading.Event(), threading.Event(), []

    class Stalled:
        def annotate(self, match, text):
            linked.append(text)
            begun.set()
            release.wait(60)
            return []

    client = await start_daemon(Stalled())
    first = asyncio.ensure_future(ask(client, "annotate", REPORT | {"text": "first"}))
    await asyncio.to_thread(begun.wait, 60)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ask(client, "annotate", REPORT | {"text": "abandoned"}), 0.2)
    await client.get("/v1/health")
    release.set()
    await first
    for text in ("second", "third"):
        await ask(client, "annotate", REPORT | {"text": text})
    assert linked == ["first", "second", "third"]
