"""An invented corpus in the published layouts: the demo match under four ids."""

import json

import pytest

from linkd import demo
from tests.replay.cricsheet import as_json

MATCH, REPORT = demo.match(), demo.report()


def _ids(test):
    return [d.id for d in MATCH.deliveries if test(d)]


def _out(name):
    return _ids(lambda d: any(wicket.player.endswith(name) for wicket in d.wickets))


MENTIONS = [
    ("Mariners 170 for 6", "LASTBALL", [MATCH.deliveries[-1].id]),
    ("Marchetti 98", "BAT", _ids(lambda d: d.batter.endswith("Marchetti"))),
    ("Garrity 3-19", "BOWL", _ids(lambda d: d.bowler.endswith("Garrity"))),
    ("Okonedo 78", "BAT", _ids(lambda d: d.batter.endswith("Okonedo"))),
    ("Halimi 3-23", "BOWL", _ids(lambda d: d.bowler.endswith("Halimi"))),
    ("Kiran Dhaliwal edged behind", "OUT", _out("Dhaliwal")),
    ("Ashgrove was stumped for 30", "OUT", _out("Ashgrove")),
    ("Jonah Pellow was run out", "OUT", _out("Pellow")),
    ("Pellow's 19th over", "OVERS", _ids(lambda d: (d.innings, d.over) == (2, 18))),
]
DECOY = "took 5 for 17 against the same opponents"


def _write_2011(folder):
    (folder / "data").mkdir(parents=True)
    (folder / "matches").mkdir()
    files = {"scorecardUrls.txt": [], "matchArticles.txt": [], "linkedLabels.tsv": []}
    files["goldenLabels.txt"] = []
    for number in ("1", "2"):
        (folder / "matches" / f"90{number}.json").write_bytes(as_json(MATCH))
        files["scorecardUrls.txt"].append([f"https://example.org/match/90{number}.html"])
        body = REPORT.strip().replace("\n\n", "#p#")
        for n, (phrase, subclass, balls) in enumerate(MENTIONS, 1):
            body = body.replace(phrase, f"<m{n}>{phrase}</m{n}>", 1)
            kind, end = ("S", "") if len(balls) == 1 else ("M", ",")
            key = [number, "7", f"m{n}"]
            files["linkedLabels.tsv"].append([*key, phrase, *[""] * 4, kind, "", subclass, ""])
            files["goldenLabels.txt"].append([*key, ",".join(balls) + end])
        files["linkedLabels.tsv"].append([number, "7", "m40", *[""] * 9])
        files["matchArticles.txt"].append([number, "7", "", "Headline", "", "", body])
    for name, rows in files.items():
        lines = "".join("\t".join(row) + "\n" for row in rows)
        (folder / "data" / name).write_text(lines, encoding="utf-8")


def _write_labelled(folder):
    labels = [
        {
            "start": REPORT.index(phrase),
            "end": REPORT.index(phrase) + len(phrase),
            "kind": ["none", "single", "multi"][min(len(balls), 2)],
            "subclass": subclass,
            "balls": balls,
        }
        for phrase, subclass, balls in [*MENTIONS, (DECOY, None, [])]
    ]
    for match_id in ("903", "904"):
        (folder / match_id).mkdir(parents=True)
        (folder / match_id / f"{match_id}.json").write_bytes(as_json(MATCH))
        (folder / match_id / "report.txt").write_bytes(REPORT.encode())
        (folder / match_id / "report.mentions.json").write_text(json.dumps(labels))


@pytest.fixture(scope="session")
def invented_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    _write_2011(folder / "wc2011")
    _write_labelled(folder / "labelled")
    return folder
