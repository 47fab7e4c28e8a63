"""The players of a match, and the parts of their names."""

import re
from collections import Counter, defaultdict
from difflib import get_close_matches

import numpy as np

from linkd.cricket.match import Match, Player
from linkd.linking.arrays import Array
from linkd.linking.text import plain

# Sets of players are the bits of one 64-bit word; the last bit and column stand for nobody.
NOBODY = 63
PARTICLES = frozenset({"al", "de", "der", "du", "el", "la", "ten", "ud", "ul", "ur", "van", "von"})

# Short first names that begin with another letter than the full one.
_OTHER_INITIAL = {
    **dict.fromkeys(("bill", "billy", "liam"), "w"),
    **dict.fromkeys(("bob", "bobby", "dick"), "r"),
    **dict.fromkeys(("ted", "ned", "beth", "liz", "lizzie"), "e"),
    **dict.fromkeys(("tony", "drew", "sandy"), "a"),
    **dict.fromkeys(("kit", "kate", "katie"), "c"),
}
_SLIP_SIMILARITY = 0.82


def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", plain(name).lower())


class Squad:
    """Players are numbered in scorecard order; substitute fielders follow."""

    def __init__(self, match: Match) -> None:
        players = {player.name: player for player in match.players}
        for innings in match.innings:
            fielding = match.teams[innings.team == match.teams[0]]
            for d in innings.deliveries:
                for name in (d.bowler, *(f for wicket in d.wickets for f in wicket.fielders)):
                    if name not in players:
                        players[name] = Player(name, fielding)
                if d.batter not in players:
                    players[d.batter] = Player(d.batter, innings.team)
        self.players = list(players.values())[:NOBODY]
        self._numbers = {player.name: n for n, player in enumerate(self.players)}
        self.sides = [int(player.team == match.teams[1]) for player in self.players]
        self.initials: list[str] = []
        self.by_part = defaultdict[str, set[int]](set)
        self.by_given_name = defaultdict[str, set[int]](set)  # where the source has full names
        self.by_initials = defaultdict[str, set[int]](set)
        surnames = []
        for number, player in enumerate(self.players):
            lead, _, rest = re.sub(r" \(.*", "", player.name).partition(" ")
            initials, surname = (lead.lower(), rest) if rest and lead.isupper() else ("", "")
            self.initials.append(initials)
            surnames.append(surname)
            given = _parts(player.full_name)
            for part in {*_parts(surname or player.name), *given[-1:]} - PARTICLES:
                if len(part) > 1:
                    self.by_part[part].add(number)
            for part in set(given[:-1]) - PARTICLES:
                self.by_given_name[part].add(number)
            if initials:
                letters = "".join(part[0] for part in _parts(surname))
                for short in (initials, initials + letters[:1], initials[0] + letters):
                    self.by_initials[short].add(number)
        shared = Counter(surnames)
        self._called = {
            player.name: surname
            for player, surname in zip(self.players, surnames, strict=True)
            if surname and shared[surname] == 1
        }

    def number(self, name: str) -> int:
        return self._numbers.get(name, NOBODY)

    def called(self, name: str) -> str:
        """Return the shortest name that tells this player from the rest."""
        return self._called.get(name, name)

    def fits(self, player: int, first_name: str) -> bool:
        """Say whether a first name or initials could be this player's."""
        initials = self.initials[player]
        return (
            player in self.by_part.get(first_name, ())
            or player in self.by_given_name.get(first_name, ())
            or first_name[0] in initials
            or _OTHER_INITIAL.get(first_name, "?") in initials
        )

    def could_be_called(self, name: list[str]) -> Array:
        """Say of each player whether an unknown name could be their nickname, or a misspelling.

        Those nearly always keep one of the player's initials.
        """
        could = np.zeros(NOBODY + 1, bool)
        for number, player in enumerate(self.players):
            letters = self.initials[number] or "".join(part[0] for part in _parts(player.name))
            could[number] = all(word[0] in letters for word in name)
        return could

    def resembling(self, word: str) -> set[int]:
        """Return the players of whose name the word is a short form or a misspelling."""
        if len(word) < 5:
            return set()
        alike = [part for part in self.by_part if part[0] == word[0]]
        found = [part for part in alike if part.startswith(word) and len(part) > len(word) + 2]
        found = found or get_close_matches(word, alike, 1, _SLIP_SIMILARITY)
        return {player for part in found for player in self.by_part[part]}
