"""Each player's role, assigned for a whole team at once.

A formation is a mean position for each of ten roles. The team is matched to every formation by the
Hungarian method, and the likeliest match wins, so no team has two left backs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from scipy.optimize import linear_sum_assignment

from linkd.football.tracking import AWAY, HOME, Floats, Tracking, direction, mean_seen

GOALKEEPER = "GK"
ROLE_NAMES = {
    GOALKEEPER: "goalkeeper",
    "LB": "left back",
    "LCB": "left centre back",
    "CB": "sweeper",
    "RCB": "right centre back",
    "RB": "right back",
    "LWB": "left wing back",
    "RWB": "right wing back",
    "LDM": "left holding midfielder",
    "CDM": "holding midfielder",
    "RDM": "right holding midfielder",
    "LCM": "left centre midfielder",
    "RCM": "right centre midfielder",
    "CAM": "attacking midfielder",
    "LM": "left winger",
    "RM": "right winger",
    "LCF": "left forward",
    "CF": "centre forward",
    "RCF": "right forward",
}
OUTFIELD = 10
MEMORY_S = 900.0

_UPDATE_S = 10.0
_KEEPERS_DEPTH_M = 16.5
_ENOUGH_PLAYERS = 5


class Formation(msgspec.Struct, frozen=True):
    roles: list[str]
    means: list[tuple[float, float]]  # metres from the middle of the team
    share: float


class RoleModel(msgspec.Struct, frozen=True):
    formations: list[Formation]
    variance: tuple[float, float]

    def assign(self, positions: Floats) -> list[str]:
        """Return a role for each of at most ten outfield players."""
        options = []
        for formation in self.formations:
            costs = ((positions[:, None] - formation.means) ** 2 / self.variance).sum(-1) / 2
            players, places = linear_sum_assignment(costs)
            cost = costs[players, places].sum() - np.log(formation.share)
            options.append((cost, [formation.roles[place] for place in places]))
        return min(options)[1]


@dataclass(frozen=True, slots=True)
class LineUp:
    """A team's roles from `frame` on, and the outfield players' positions that gave them."""

    frame: int
    team: int
    roles: dict[int, str]
    positions: dict[int, tuple[float, float]]


def line_ups(tracking: Tracking, model: RoleModel) -> Iterator[LineUp]:
    """Assign roles every ten seconds, from where the players have stood in the last 15 minutes."""
    seconds = np.flatnonzero(np.diff(np.floor(tracking.time), prepend=-1))
    updates = np.flatnonzero(np.diff(tracking.time // _UPDATE_S, prepend=-1))
    squads = [
        [p for p in tracking.squad(t) if tracking.players[p].identified] for t in (HOME, AWAY)
    ]
    tracks = [tracking.positions[seconds][:, squads[t]] * direction(t) for t in (HOME, AWAY)]
    for frame in map(int, updates):
        first, last = np.searchsorted(seconds, [tracking.after(frame, -MEMORY_S), frame + 1])
        for team in (HOME, AWAY):
            yield _line_up(tracking, model, frame, team, squads[team], tracks[team][first:last])


def _line_up(
    tracking: Tracking, model: RoleModel, frame: int, team: int, squad: Sequence[int], track: Floats
) -> LineUp:
    moments = np.arange(1, len(track) + 1)[:, None]
    last_seen = (np.isfinite(track[..., 0]) * moments).max(0, initial=0)
    latest_first = [i for i in np.argsort(-last_seen, kind="stable").tolist() if last_seen[i]]
    depth = mean_seen(track[..., 0], 0) + tracking.pitch.length / 2
    keeper = _keeper(latest_first, depth)
    roles = {} if keeper is None else {int(squad[keeper]): GOALKEEPER}
    playing = [i for i in latest_first if i != keeper][:OUTFIELD]
    if len(playing) < _ENOUGH_PLAYERS:
        return LineUp(frame, team, roles, {})
    outfield = [int(squad[i]) for i in playing]
    offsets = _offsets(track[:, playing])
    roles.update(zip(outfield, model.assign(offsets), strict=True))
    places = {player: (x, y) for player, (x, y) in zip(outfield, offsets.tolist(), strict=True)}
    return LineUp(frame, team, roles, places)


def _keeper(latest_first: list[int], depth: Floats) -> int | None:
    """Prefer the eleven last seen. A camera may have left him for longer than a replaced player."""
    deepest = None
    for pool in (latest_first[: OUTFIELD + 1], latest_first):
        deepest = min(pool, key=lambda player: depth[player], default=None)
        if deepest is not None and depth[deepest] <= _KEEPERS_DEPTH_M:
            return deepest
    return deepest if len(latest_first) > OUTFIELD else None


def _offsets(track: Floats) -> Floats:
    """Return each player's mean position relative to the team, of which a camera sees only part."""
    offsets: Floats = np.zeros(track.shape[1:])
    for _ in range(4):
        centre = mean_seen(track - offsets, 1)
        offsets = mean_seen(track - centre[:, None], 0)
    centred: Floats = offsets - offsets.mean(axis=0)
    return centred
