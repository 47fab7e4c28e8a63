"""Writes any Match as Cricsheet would publish it, and its words as a commentary CSV."""

import csv
import io
import json
import re
import zipfile
from itertools import groupby


def as_dict(match):
    margin = re.search(r"(\d+) (run|wicket)", match.result)
    outcome = {"winner": match.winner, "by": {f"{margin[2]}s": int(margin[1])}} if margin else {}
    return {
        "meta": {"data_version": "1.1.0"},
        "info": {
            "balls_per_over": match.balls_per_over,
            "dates": list(match.dates),
            "event": {"name": match.event},
            "gender": match.gender,
            "match_type": "T20" if match.format == "Hundred" else match.format,
            "outcome": outcome,
            "overs": match.overs,
            "players": {t: [p.name for p in match.players if p.team == t] for t in match.teams},
            "teams": list(match.teams),
            "venue": match.venue,
        },
        "innings": [
            {
                "team": innings.team,
                "overs": [
                    {"over": over, "deliveries": [_delivery(ball) for ball in balls]}
                    for over, balls in groupby(innings.deliveries, key=lambda ball: ball.over)
                ],
            }
            for innings in match.innings
        ],
    }


def _delivery(ball):
    kinds = ("wides", "noballs", "byes", "legbyes", "penalty")
    extras = {kind: getattr(ball, kind) for kind in kinds if getattr(ball, kind)}
    wickets = [
        {"player_out": w.player, "kind": w.kind, "fielders": [{"name": f} for f in w.fielders]}
        for w in ball.wickets
    ]
    return {
        "batter": ball.batter,
        "bowler": ball.bowler,
        "non_striker": ball.non_striker,
        "runs": {"batter": ball.runs, "extras": ball.extras, "total": ball.total},
        **({"extras": extras} if extras else {}),
        **({"wickets": wickets} if wickets else {}),
    }


def as_json(match):
    return json.dumps(as_dict(match), ensure_ascii=False).encode()


def as_zip(files):
    """`files` maps names to bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_csv(balls, delimiter=","):
    written = io.StringIO()
    rows = [("innings", "ball", "text"), *((b.innings, b.label, b.text) for b in balls)]
    csv.writer(written, delimiter=delimiter).writerows(rows)
    return written.getvalue().encode()
