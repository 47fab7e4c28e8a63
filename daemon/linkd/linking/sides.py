"""Which side is batting, by the set phrases that follow a side's name."""

import re
from collections.abc import Sequence

from linkd.linking.references import Reference
from linkd.linking.text import Words

_WORDS_READ = 7
_BATTING = re.compile(
    r"(?:'s? )?(?:(?:first|second) (?:- )?)?(?:innings|chase|reply|total|openers|tail )"
    r"|(?:'s? )?(?:(?:opening|\w+ - wicket) (?:stand|pa)|(?:top|middle|lower) |bat(?:s[mw]|t[ei]))"
    r"|were (?:batting|bowled out|dismissed|all out|reduced|restricted|skittled)"
    r"|(?:had )?(?:lost (?:\S+ ){0,3}wicket|scored|posted|slumped|slipped|collapsed|declared)"
    r"|(?:were )?(?:\w+ ){1,2}with the bat "
)
_FIELDING = re.compile(
    r"(?:'s? )?(?:(?:bowl|field)(?:er|ing)|attack |seamers|spinners|quicks|pacers|fast bowl)"
    r"|(?:had )?(?:bowled (?!out)|dismissed (?!for)|restricted (?!to)|leaked|fielded|removed)"
    r"|(?:broke|ended) (?:\S+ ){1,4}(?:stand|partnership) "
    r"|(?:took|claimed|picked up|grabbed) (?:\S+ ){0,3}wicket"
    r"|(?:had )?conceded|(?:were )?(?:\w+ ){1,2}with the ball "
)


def told_side(words: Words, references: Sequence[Reference], span: range) -> int | None:
    """Return the batting side, by the sides named in the phrase or else in its sentence."""
    sentence = words.sentence_around(span)
    teams = [ref for ref in references if ref.how == "team" and ref.start in sentence]
    told = set()
    for ref in [ref for ref in teams if ref.start in span] or teams:
        following = " ".join(words.lower[ref.stop : ref.stop + _WORDS_READ]) + " "
        for pattern, is_fielding in ((_BATTING, False), (_FIELDING, True)):
            if ref.side is not None and pattern.match(following):
                told.add(ref.side ^ is_fielding)
    return told.pop() if len(told) == 1 else None
