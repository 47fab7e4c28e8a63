import pytest

from linkd import demo

STUMPING = "Ashgrove was stumped for 30"
OTHER_BALL = {"kind": "single", "subclass": "OUT", "label": "The lbw", "balls": ["1:12.4.0"]}


async def ask(client, route, body):
    return await (await client.post(f"/v1/{route}", json=body)).json()


async def links_over(client, body):
    links = (await ask(client, "annotate", body))["links"]
    return [link for link in links if link["start"] < body["end"] and link["end"] > body["start"]]


async def test_a_choice_outlives_the_daemon_in_selections_and_annotations(start_daemon, selection):
    body = selection(STUMPING)
    chosen = await ask(await start_daemon(), "correct", body | {"choice": OTHER_BALL})
    client = await start_daemon()
    for link in (chosen, await ask(client, "link", body), *await links_over(client, body)):
        assert link.items() >= (OTHER_BALL | {"corrected": True, "confidence": 1}).items()
        assert link["alternatives"][0]["balls"] == ["1:12.3.0"]
    assert len(await links_over(client, body)) == 1


async def test_an_alternative_can_be_sent_back_as_it_came(client, selection):
    body = selection(STUMPING)
    corrected = await ask(client, "correct", body | {"choice": OTHER_BALL})
    await ask(client, "correct", body | {"choice": corrected["alternatives"][0]})
    assert (await ask(client, "link", body))["balls"] == ["1:12.3.0"]


async def test_not_a_link_removes_the_underline(client, selection):
    body = selection(STUMPING)
    assert await links_over(client, body)
    await ask(client, "correct", body | {"choice": {"kind": "none"}})
    assert not await links_over(client, body)
    assert (await ask(client, "link", body))["kind"] == "none"


async def test_a_choice_survives_a_changed_page_and_a_sloppy_selection(client, selection):
    await ask(client, "correct", selection(STUMPING) | {"choice": OTHER_BALL})
    changed = "Updated 🏏 an hour ago\n" + demo.report().replace("\n\n", "\n")
    link = await ask(client, "link", selection("grove was stumped for 30,", changed))
    exact = selection(STUMPING, changed)
    assert (link["start"], link["end"]) == (exact["start"], exact["end"])
    assert link["balls"] == ["1:12.4.0"]


async def test_other_phrases_and_other_reports_are_left_alone(client, selection):
    await ask(client, "correct", selection(STUMPING) | {"choice": OTHER_BALL})
    elsewhere = f"The Falcons were going well until {STUMPING} in the 13th over."
    for body in (selection("98 off 63 balls"), selection(STUMPING, elsewhere)):
        assert not (await ask(client, "link", body))["corrected"]


@pytest.mark.parametrize(
    "change", [{"balls": ["3:0.1.0"]}, {"balls": []}, {"kind": "none"}, {"kind": "both"}]
)
async def test_an_impossible_choice_is_refused_and_not_kept(client, selection, change):
    body = selection(STUMPING)
    assert "error" in await ask(client, "correct", body | {"choice": OTHER_BALL | change})
    assert not (await ask(client, "link", body))["corrected"]
