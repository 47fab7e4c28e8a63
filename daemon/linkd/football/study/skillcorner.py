"""The labels of a SkillCorner match: passes from its possession labels, and the team sheet."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from linkd.football.learned.flight import Flight
from linkd.football.readers.text import read_json
from linkd.football.rules.kicks import FLIGHT_S
from linkd.football.tracking import Tracking

_RECEIVED_WITHIN_FRAMES = 50
# Where SkillCorner's names for roles differ from ours.
_ROLES = {"LM": "LCM", "RM": "RCM", "CM": "CAM", "AM": "CAM", "LW": "LM", "RW": "RM"}


def labelled_passes(folder: Path, tracking: Tracking) -> list[tuple[Flight, int]]:
    """Return flights and receivers, for each time that the label moves to a team-mate in 5 s.

    The kick is the last frame that names the passer. Passes whose ball is not seen both then and
    0.3 s later are left out.
    """
    players = {entry["trackable_object"]: player for player, entry in _squads(folder, tracking)}
    frames = read_json(folder / "structured_data.json.gz")
    kept = (frame for frame in frames if frame["period"] and frame["data"])
    holders = [
        (index, frame["frame"], players[holder])
        for index, frame in enumerate(kept)
        if (holder := frame["possession"]["trackable_object"]) in players
    ]
    passes = []
    for (kick, number, passer), (_, later, receiver) in pairwise(holders):
        if (
            passer != receiver
            and tracking.team_of[passer] == tracking.team_of[receiver]
            and later - number <= _RECEIVED_WITHIN_FRAMES
        ):
            seen = tracking.after(kick, FLIGHT_S)
            unbroken = tracking.between(kick, seen) < FLIGHT_S + 0.05
            if unbroken and np.isfinite(tracking.ball[[kick, seen], 0]).all():
                passes.append((Flight(passer, kick, seen), receiver))
    return passes


def starting_roles(folder: Path, tracking: Tracking) -> dict[int, str]:
    return {
        player: _ROLES.get(role := entry["player_role"]["acronym"], role)
        for player, entry in _squads(folder, tracking)
        if entry["start_time"] == "00:00:00"
    }


def _squads(folder: Path, tracking: Tracking) -> Iterator[tuple[int, dict[str, Any]]]:
    match = read_json(folder / "match_data.json")
    places = {(player.team, player.number): i for i, player in enumerate(tracking.players)}
    for entry in match["players"]:
        yield places[int(entry["team_id"] != match["home_team"]["id"]), entry["number"]], entry
