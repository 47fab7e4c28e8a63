"""A recognised match as the viewer wants it. viewer/match.js reads it."""

import numpy as np

from linkd.football.commentary.commentator import commentate
from linkd.football.commentary.formats import describe
from linkd.football.commentary.names import player_name, team_name
from linkd.football.events import Kind
from linkd.football.learned.roles import ROLE_NAMES, LineUp
from linkd.football.recognise import Recognition
from linkd.football.rules.control import controllers, last_actors
from linkd.football.rules.offside import defence_in_view, line_at
from linkd.football.tracking import AWAY, HOME, NOBODY, Tracking, direction


def match_sheet(tracking: Tracking, recognition: Recognition) -> dict[str, object]:
    shots = {event.start for event in recognition.events if event.kind == Kind.SHOT}
    lines = [
        describe(tracking, line)
        | {"frame": line.event.frame, "side": line.event.team, "caveat": line.caveat}
        for line in commentate(tracking, recognition)
    ]
    return {
        "teams": [team_name(tracking, team) for team in (HOME, AWAY)],
        "pitch": tracking.pitch,
        "players": [
            {"team": who.team, "number": who.number, "name": player_name(tracking, player)}
            for player, who in enumerate(tracking.players)
        ],
        "officials": 0 if tracking.officials is None else tracking.officials.shape[1],
        "roleNames": ROLE_NAMES,
        "kicks": [
            {
                "frame": kick.away,
                "until": kick.arrival.known if kick.arrival else tracking.after(kick.frame, 2.0),
                "player": kick.player,
                "receiver": aim.player,
                "probability": round(aim.probability, 2),
                "shot": kick.frame in shots,
            }
            for kick, aim in recognition.aims.items()
        ],
        "traps": [
            {"frame": event.frame, "team": event.team}
            for event in recognition.events
            if event.kind == Kind.TRAP
        ],
        "lines": lines,
    }


def line_up_sheet(line_ups: list[LineUp]) -> list[list[dict[str, object]]]:
    return [
        [{"frame": up.frame, "roles": up.roles} for up in line_ups if up.team == team]
        for team in (HOME, AWAY)
    ]


def packed_frames(tracking: Tracking, recognition: Recognition) -> bytes:
    """Return a row of 32-bit floats for each frame.

    A row is time, clock, the clock at which added time starts, controller, attacking team and
    offside line, then the ball's x, y and height, then x and y for each player and each official.
    """
    touches = recognition.play.touches
    actors = last_actors(tracking, touches)
    attackers = np.append(tracking.team_of, NOBODY)[actors]
    lines = [
        line_at(tracking, frame, team) * direction(team)
        if team != NOBODY and defence_in_view(tracking, frame, team)
        else np.nan
        for frame, team in enumerate(attackers.tolist())
    ]
    people = [crowd for crowd in (tracking.positions, tracking.officials) if crowd is not None]
    columns = [tracking.time, tracking.clock, tracking.whistle_due, controllers(tracking, touches)]
    columns += [attackers, np.array(lines), tracking.ball]
    columns += [crowd.reshape(len(tracking), -1) for crowd in people]
    return np.column_stack(columns).astype("<f4").tobytes()
