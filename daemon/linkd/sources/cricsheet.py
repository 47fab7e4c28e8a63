"""Cricsheet's JSON match files: facts without prose."""

from typing import Any

import orjson

from linkd.cricket.match import Delivery, Format, Innings, Match, Player, Powerplay, Review, Wicket

_FORMATS: dict[str, Format] = {"Test": "Test", "MDM": "Test", "ODI": "ODI", "ODM": "ODI"}


def read_match(match_id: str, raw: bytes) -> Match:
    file = orjson.loads(raw)
    info = file["info"]
    per_over = info["balls_per_over"]
    return Match(
        id=match_id,
        format="Hundred" if per_over == 5 else _FORMATS.get(info["match_type"], "T20"),
        teams=tuple(info["teams"]),
        dates=tuple(info["dates"]),
        players=tuple(Player(n, team) for team, names in info["players"].items() for n in names),
        innings=tuple(_innings(n, part) for n, part in enumerate(file["innings"], 1)),
        gender=info["gender"],
        event=info.get("event", {}).get("name", ""),
        venue=info.get("venue", ""),
        city=info.get("city", ""),
        winner=info["outcome"].get("winner", ""),
        overs=info.get("overs"),
        balls_per_over=per_over,
    )


def _innings(number: int, part: dict[str, Any]) -> Innings:
    deliveries = []
    for over in part.get("overs", ()):
        ball, rebowl = 1, 0
        for item in over["deliveries"]:
            runs, review = item["runs"], item.get("review")
            delivery = Delivery(
                number,
                over["over"],
                ball,
                rebowl,
                item["batter"],
                item["bowler"],
                item["non_striker"],
                runs["batter"],
                runs["batter"] in (4, 6) and not runs.get("non_boundary"),
                **item.get("extras", {}),
                wickets=tuple(
                    Wicket(
                        w["player_out"],
                        w["kind"],
                        tuple(f["name"] for f in w.get("fielders", ()) if "name" in f),
                    )
                    for w in item.get("wickets", ())
                ),
                review=review and Review(review["by"], review["decision"] == "upheld"),
            )
            deliveries.append(delivery)
            ball, rebowl = (ball + 1, 0) if delivery.is_legal else (ball, rebowl + 1)
    return Innings(
        number,
        part["team"],
        tuple(deliveries),
        target=part.get("target", {}).get("runs"),
        target_overs=part.get("target", {}).get("overs"),
        declared=part.get("declared", False),
        super_over=part.get("super_over", False),
        powerplays=tuple(
            Powerplay(p["type"], int(p["from"]), int(p["to"])) for p in part.get("powerplays", ())
        ),
        penalty_before=part.get("penalty_runs", {}).get("pre", 0),
        penalty_after=part.get("penalty_runs", {}).get("post", 0),
    )
