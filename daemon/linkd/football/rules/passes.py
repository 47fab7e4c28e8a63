"""Completed passes, what sort each is, and long spells of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from linkd.football.events import Event, Kind
from linkd.football.rules.kicks import Kick, receiver
from linkd.football.rules.offside import defence_in_view, line_at
from linkd.football.rules.play import Play
from linkd.football.tracking import NOBODY, Floats, Tracking

# The paper's game praises more than four passes. Real teams do that all the time.
_SPELLS = range(8, 200, 3)
_LONG_SPELL = 14
_ONE_TWO_S = 3.0


def pass_events(tracking: Tracking, play: Play) -> Iterator[Event]:
    starts = [possession.secured for possession in play.possessions]
    counts: Counter[int] = Counter()
    previous = None
    for kick in play.kicks:
        player = receiver(tracking, kick)
        if player == NOBODY or kick.arrival is None:
            continue
        frame = kick.arrival.known
        manner = sort_of_pass(tracking, kick, tracking.ball_view(kick.arrival.frame, kick.team))
        if (
            manner in ("forward", "short")
            and previous
            and (previous.player, previous.other) == (player, kick.player)
            and tracking.between(previous.start, frame) <= _ONE_TWO_S
            and tracking.view(frame, kick.team)[player, 0]
            > tracking.view(previous.start, kick.team)[player, 0] + 3
        ):
            manner = "one-two"
        previous = Event(Kind.PASS, kick.frame, frame, kick.team, kick.player, player, manner)
        yield previous

        index = bisect_right(starts, frame) - 1
        if index >= 0 and play.possessions[index].team == kick.team:
            counts[index] += 1
            if counts[index] in _SPELLS:
                start = play.possessions[index].touches[0].frame
                manner = "long" if counts[index] >= _LONG_SPELL else ""
                yield Event(
                    Kind.SPELL, start, frame, kick.team, player, NOBODY, manner, counts[index]
                )


def sort_of_pass(tracking: Tracking, kick: Kick, target: Floats) -> str:
    """Name a pass from where it starts and ends, as the kicker's team sees the pitch."""
    origin = tracking.ball_view(kick.frame, kick.team)
    gain, across = target[0] - origin[0], abs(target[1] - origin[1])
    pitch = tracking.pitch
    if pitch.in_box(target) and origin[0] > 25 and abs(origin[1]) > 15 and across > 10:
        return "cross"
    behind = target[0] > max(line_at(tracking, kick.frame, kick.team) + 4, 20)
    if gain > 10 and behind and defence_in_view(tracking, kick.frame, kick.team):
        return "through"
    if pitch.in_box(target) and not pitch.in_box(origin):
        return "into the box"
    if gain < -8 and pitch.from_goal(-target) < 18:
        return "home"
    if across > 32:
        return "switch"
    if gain > 28:
        return "long"
    if gain < -8:
        return "back"
    if abs(target[1]) > 24 and across > 10 and target[0] > 0:
        return "left" if target[1] > 0 else "right"
    return "forward" if gain > 10 else "short"
