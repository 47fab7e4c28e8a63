"""What teams and players are called aloud."""

import re

from linkd.football.learned.roles import ROLE_NAMES
from linkd.football.tracking import NOBODY, Tracking

_CLUB_INITIALS = re.compile(r"^(?:A?FC|SC|CF) (?=\S)|(?<=\S) (?:A?FC|SC|CF)$")
SPOKEN_ROLES = {
    **ROLE_NAMES,
    **dict.fromkeys(("LCB", "CB", "RCB"), "centre back"),
    **dict.fromkeys(("LDM", "CDM", "RDM", "LCM", "RCM"), "midfielder"),
    **dict.fromkeys(("LCF", "RCF"), "forward"),
}


def team_name(tracking: Tracking, team: int) -> str:
    return _CLUB_INITIALS.sub("", tracking.teams[team])


def player_name(tracking: Tracking, player: int, *, team_known: bool = False) -> str | None:
    """Return a name, or a shirt number, or None for a player who has neither."""
    if player == NOBODY:
        return None
    who = tracking.players[player]
    if who.name or who.number is None:
        return who.name or None
    if team_known:
        return f"number {who.number}"
    return f"the {team_name(tracking, who.team)} number {who.number}"
