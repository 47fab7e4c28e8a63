"""Who is meant: names, pronouns, roles and sides, resolved to the players of the match."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from spacy.lang.en.stop_words import STOP_WORDS

from linkd.cricket.match import Match
from linkd.linking.lexicon import is_cricket_word
from linkd.linking.squad import PARTICLES, Squad
from linkd.linking.teams import home_side, team_words
from linkd.linking.text import Words

How = Literal["name", "namesake", "pronoun", "pair", "captain", "team"]

_PRONOUNS = frozenset({"he", "his", "him", "she", "her"})
_DESCRIPTIONS = frozenset(
    {"opener", "hander", "armer", "spinner", "legspinner", "offspinner", "seamer", "allrounder"}
    | {"youngster", "debutant", "veteran", "southpaw", "pacer", "latter"}
)
_CAPTAINS = frozenset({"captain", "skipper"})
_AWAY = frozenset({"visitors", "tourists"})
_DETERMINERS = frozenset({"a", "an", "the", "his", "her", "their", "-", "too", "runs"})
_AFTER_COMMON_WORD = frozenset({"of", "ball", "balls", "delivery", "leg", "-"})


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that stand for a player or a side. Several players mean doubt, or a pair.

    A namesake has a player's surname behind a first name that does not fit.
    """

    start: int
    stop: int
    how: How
    players: tuple[int, ...]
    side: int | None


def proper_nouns(words: Words, squad: Squad) -> list[bool]:
    """Say of each word whether it may be a name, also where the text is all capitals."""
    shouted = sum(word.isupper() for word in words.cased) > len(words) / 2
    ordinary = {word for word in words.cased if word.islower()} | STOP_WORDS
    proper = []
    for position, (word, cased) in enumerate(zip(words.lower, words.cased, strict=True)):
        opens = position == 0 or words.sentence[position - 1] != words.sentence[position]
        if not cased[0].isupper():
            proper.append(False)
        elif word in squad.by_part:
            is_common = is_cricket_word(word) and (
                words.at(position - 1) in _DETERMINERS
                or words.at(position + 1) in _AFTER_COMMON_WORD
            )
            proper.append(not (shouted and is_common))
        elif shouted:
            proper.append(
                word not in ordinary
                and not is_cricket_word(word)
                and any(squad.fits(p, word) for p in squad.by_part.get(words.at(position + 1), ()))
            )
        else:
            is_word = word in ordinary or is_cricket_word(word) or word.endswith(("ly", "ing"))
            proper.append(not (opens and is_word) and word != "i")
    return proper


def read_references(
    words: Words, proper: list[bool], match: Match, squad: Squad
) -> list[Reference]:
    sides = team_words(match)
    named = _names(words, proper, squad, sides)
    captains = {n for n, player in enumerate(squad.players) if player.captain} or {
        name.players[0]
        for name in named.values()
        if _CAPTAINS & {words.at(name.start - 1), words.at(name.stop + 2), words.at(name.start - 2)}
    }
    home = home_side(match)
    references: list[Reference] = []
    recent: list[int] = []  # players by name, latest first
    subject: tuple[int, ...] = ()  # the first player of the latest sentence that had one
    subject_sentence = -1

    for position, word in enumerate(words.lower):
        if references and position < references[-1].stop:
            continue
        before, stop = words.at(position - 1), position + 1
        follows = bool(references) and position - references[-1].stop <= 1
        how: How = "pronoun"
        players: tuple[int, ...] = ()
        side = None
        if name := named.get(position):
            how, stop = name.how, name.stop
            players = tuple(sorted(name.players, key=[*recent, *name.players].index))
            recent = [players[0], *(player for player in recent if player != players[0])]
        elif word in sides and words.cased[position][0].isupper():
            how, side = "team", sides[word]
            while sides.get(words.at(stop)) == side or (word, words.at(stop)) == ("west", "indian"):
                stop += 1
        elif home is not None and (word in _AWAY or word == "hosts" or _is_home(words, position)):
            how, side = "team", home ^ (word in _AWAY)
        elif word in ("who", "whose") and follows:
            players = references[-1].players
        elif word in _PRONOUNS:
            players = subject
        elif stop in named or stop + 1 in named:
            continue  # a description that the name itself follows
        elif word in _DESCRIPTIONS and before in ("the", "-"):
            players = tuple(recent[:1]) if word == "latter" else subject
        elif word in ("pair", "duo") and before == "the":
            how, players = "pair", tuple(recent[:2])
        elif word in _CAPTAINS and not (follows and references[-1].players):
            how = "captain"
            owner = references[-1].side if follows else None
            players = tuple(p for p in sorted(captains) if owner in (None, squad.sides[p]))
        if not players and side is None:
            continue
        if players and words.sentence[position] != subject_sentence:
            subject, subject_sentence = players, words.sentence[position]
        if len({squad.sides[player] for player in players}) == 1:
            side = squad.sides[players[0]]
        references.append(Reference(position, stop, how, players, side))
    return references


def _is_home(words: Words, position: int) -> bool:
    return words.at(position) == "home" and words.at(position + 1) in ("side", "team")


def _names(
    words: Words, proper: list[bool], squad: Squad, sides: dict[str, int]
) -> dict[int, Reference]:
    """Find the names, by first word. A first name seen beside a surname also counts alone."""
    found: dict[int, Reference] = {}
    first_names = defaultdict[str, set[int]](set)
    leftovers = []
    position = len(words) - 1
    while position >= 0:  # backwards, so that a surname claims the words before it
        word = words.lower[position]
        if not proper[position] or word in sides:
            pass
        elif word in squad.by_part:
            name = _name_ending_at(position, words, proper, squad, sides)
            found[name.start] = name
            lead = words.lower[name.start]
            if name.start < position and name.how == "name" and lead not in PARTICLES:
                first_names[lead].update(name.players)
            position = name.start
        else:
            leftovers.append(position)
        position -= 1

    resembling: dict[str, set[int]] = {}
    for position in leftovers:
        word = words.lower[position]
        if word not in resembling:
            resembling[word] = squad.resembling(word)
        # A first name before an unknown surname is somebody else's.
        known = first_names[word] or squad.by_given_name.get(word, set())
        players = set() if any(proper[position + 1 : position + 2]) else known
        if words.cased[position].isupper() and len(word) > 1:
            players = players or squad.by_initials.get(word, set())
        if players := players or resembling[word]:
            found[position] = Reference(
                position, position + 1, "name", tuple(sorted(players)), None
            )
    return found


def _name_ending_at(
    last: int, words: Words, proper: list[bool], squad: Squad, sides: dict[str, int]
) -> Reference:
    players, start = squad.by_part[words.lower[last]], last
    how: How = "name"
    for position in range(last - 1, max(last - 6, -1), -1):
        word = words.lower[position]
        if word == "-" or word in PARTICLES:
            start = position if word != "-" and start == position + 1 else start
            continue
        if (
            not proper[position]
            or word in sides
            or words.sentence[position] != words.sentence[last]
        ):
            break
        if own := players & squad.by_part.get(word, set()):
            players, start = own, position
            continue
        if words.lower[position + 1] == "-":  # "the Taylor-Brownlie stand"
            break
        if fitting := {player for player in players if squad.fits(player, word)}:
            leading = fitting & squad.by_given_name.get(word, set()) or {
                player for player in fitting if squad.initials[player][:1] == word[0]
            }
            players, start = leading or fitting, position
        elif word not in squad.by_part and words.sentence[position - 1] == words.sentence[last]:
            how, start = "namesake", position
        break
    return Reference(start, last + 1, how, tuple(sorted(players)), None)
