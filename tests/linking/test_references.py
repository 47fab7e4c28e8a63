import pytest
from msgspec.structs import replace

from linkd.cricket.match import Match, Player
from linkd.linking.references import proper_nouns, read_references
from linkd.linking.squad import Squad
from linkd.linking.text import read_words

HOME = ["AK Fairlie", "TJ Fairlie", "RP de Wet", "J Núñez", "WM Short", "Nadim-ul-Karim"]
AWAY = ["S Thirunavukarasu", "BD O'Rourke", "K Owen", "OL Brandt"]
INVENTED = Match(
    id="invented",
    format="T20",
    teams=("Australia", "Kolkata Knight Riders"),
    dates=("2030-01-01",),
    players=(
        *(Player(name, "Australia", captain=name == "RP de Wet") for name in HOME),
        *(Player(name, "Kolkata Knight Riders") for name in AWAY),
    ),
    innings=(),
    city="Hobart",
)


def meant(text, match=INVENTED):
    """The likeliest player, or else the side, of each reference."""
    words, squad = read_words(text), Squad(match)
    return [
        squad.players[ref.players[0]].name if ref.players else INVENTED.teams[ref.side]
        for ref in read_references(words, proper_nouns(words, squad), match, squad)
        if ref.how != "namesake"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom Fairlie fell. Then Fairlie left.", ["TJ Fairlie"] * 2),
        ("Alex Fairlie outlasted T Fairlie.", ["AK Fairlie", "TJ Fairlie"]),
        ("A catch by de Wet, and one by Nunez.", ["RP de Wet", "J Núñez"]),
        ("Karim and O’Rourke bowled.", ["Nadim-ul-Karim", "BD O'Rourke"]),
        ("Suresh Thirunavukarasu hit out, and Suresh fell.", ["S Thirunavukarasu"] * 2),
        ("It was Thiru, or Thirunavukkarasu.", ["S Thirunavukarasu"] * 2),
        ("It took Owen Brandt to remove Owen.", ["OL Brandt", "K Owen"]),
        ("Bill Short pulled a short ball.", ["WM Short"]),
        ("BILL SHORT PULLED A SHORT BALL.", ["WM Short"]),
        ("The Owen-Brandt stand grew.", ["K Owen", "OL Brandt"]),
        ("As his father Greg Brandt once did.", []),
        ("Owen drove Short. He then fell.", ["K Owen", "WM Short", "K Owen"]),
        ("Owen drove Short, who was tiring.", ["K Owen", "WM Short", "WM Short"]),
        ("The captain held on.", ["RP de Wet"]),
        ("The hosts beat the visitors.", list(INVENTED.teams)),
        ("The Aussies beat KKR.", list(INVENTED.teams)),
    ],
)
def test_who_is_meant(text, expected):
    assert meant(text) == expected


def test_full_names_from_the_source_add_first_names_but_yield_to_surnames():
    full = {"OL Brandt": "Owen Luca Brandt", "AK Fairlie": "Aldous Kerr Fairlie"}
    players = tuple(replace(p, full_name=full.get(p.name, "")) for p in INVENTED.players)
    text = "Aldous drove Owen Brandt past Owen, as Aldous Quill once did."
    assert meant(text, replace(INVENTED, players=players)) == ["AK Fairlie", "OL Brandt", "K Owen"]
