"""Runs every rule and model over a recording."""

from dataclasses import dataclass

from linkd.football.events import Event
from linkd.football.learned.flight import Aim, Flight, aims, flight_features
from linkd.football.learned.models import Models
from linkd.football.learned.roles import LineUp, line_ups
from linkd.football.rules.attacks import attack_events
from linkd.football.rules.goals import goal_events
from linkd.football.rules.kicks import Kick
from linkd.football.rules.offside import offside_events
from linkd.football.rules.passes import pass_events
from linkd.football.rules.periods import period_events
from linkd.football.rules.play import Play, follow
from linkd.football.rules.possession import share_events, turnover_events
from linkd.football.rules.shots import kick_events
from linkd.football.rules.substitutions import substitution_events
from linkd.football.rules.traps import trap_events
from linkd.football.tracking import Tracking


@dataclass(frozen=True, slots=True)
class Recognition:
    play: Play
    aims: dict[Kick, Aim]
    line_ups: list[LineUp]
    events: list[Event]  # in the order in which they become evident


def recognise(tracking: Tracking, models: Models) -> Recognition:
    play = follow(tracking)
    flights = {k: Flight(k.player, k.frame, k.away) for k in play.kicks if k.away is not None}
    features, who = flight_features(tracking, list(flights.values()), models.by_position)
    aimed = dict(zip(flights, aims(models.by_flight, features, who), strict=True))
    events = [
        *goal_events(tracking, play.kicks, play.stoppages),
        *period_events(tracking, play.stoppages),
        *substitution_events(tracking),
        *offside_events(tracking, play.kicks),
        *kick_events(tracking, aimed),
        *pass_events(tracking, play),
        *turnover_events(tracking, play.kicks, play.possessions),
        *attack_events(tracking, play.possessions),
        *trap_events(tracking, play, models.trap),
        *share_events(tracking, play.possessions),
    ]
    events.sort(key=lambda event: event.frame)
    return Recognition(play, aimed, list(line_ups(tracking, models.roles)), events)
