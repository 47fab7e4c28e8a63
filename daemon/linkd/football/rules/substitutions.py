"""Substitutions, from who comes into view and who is no longer seen."""

from collections.abc import Iterator

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.tracking import AWAY, HOME, NOBODY, Bools, Tracking, direction, mean_seen

_TEAM = 11
# A tracker's passing mistake about who someone is lasts fewer frames than this.
_SURE_FRAMES = 20
# A camera can miss a player for a minute, so it may never be plain who went off.
_PATIENCE_S = 60.0
_LAST_SEEN_S = 180.0


def substitution_events(tracking: Tracking) -> Iterator[Event]:
    seen = np.isfinite(tracking.positions[..., 0])
    for team in (HOME, AWAY):
        entries = {
            int(player): int(frames[_SURE_FRAMES - 1])
            for player in tracking.squad(team)
            if tracking.players[player].identified
            and len(frames := np.flatnonzero(seen[:, player])) >= _SURE_FRAMES
        }
        for player in sorted(entries, key=entries.__getitem__)[_TEAM:]:
            yield from _substitution(tracking, seen, entries, player)


def _substitution(
    tracking: Tracking, seen: Bools, entries: dict[int, int], player: int
) -> Iterator[Event]:
    """Wait until the players not seen since he came on are as many as the changes made."""
    entry, team = entries[player], int(tracking.team_of[player])
    earlier = [other for other, frame in entries.items() if frame < entry] or [player]
    depth = mean_seen(tracking.positions[: entry + 1, earlier, 0], 0) * direction(team)
    keeper = earlier[int(depth.argmin())]  # often out of view, and seldom replaced
    patience = tracking.after(entry, _PATIENCE_S)
    for frame in range(entry, min(patience + 1, len(tracking))):
        entered = [other for other, at in entries.items() if at <= frame]
        absent = [other for other in entered if not seen[entry : frame + 1, other].any()]
        changes = len(entered) - _TEAM
        if len(absent) > changes and keeper in absent:
            absent.remove(keeper)
        if len(absent) <= changes or frame == patience:
            lately = seen[tracking.after(entry, -_LAST_SEEN_S) : entry]
            off = [other for other in absent if lately[:, other].any()]
            replaced = off[0] if len(off) == 1 else NOBODY
            yield Event(Kind.SUBSTITUTION, entry, frame, team, player, replaced)
            return
