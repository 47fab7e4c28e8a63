"""The words by which a report calls each side."""

import re

from linkd.cricket.match import Match
from linkd.linking.text import plain

_NICKNAMES = {
    "afghanistan": "afghan afghans",
    "australia": "australian australians aussie aussies",
    "bangladesh": "bangladeshi bangladeshis tigers",
    "canada": "canadian canadians",
    "england": "english englishmen",
    "india": "indian indians",
    "ireland": "irish irishmen",
    "kenya": "kenyan kenyans",
    "netherlands": "dutch holland",
    "new zealand": "zealander zealanders kiwi kiwis blackcaps ferns",
    "pakistan": "pakistani pakistanis",
    "scotland": "scots scottish",
    "south africa": "african africans proteas",
    "sri lanka": "lankan lankans",
    "united states of america": "usa american americans",
    "west indies": "windies",
    "zimbabwe": "zimbabwean zimbabweans",
}
_ABBREVIATIONS = {
    "punjab kings": "pbks",
    "kings xi punjab": "kxip",
    "sunrisers hyderabad": "srh",
    "deccan chargers": "dch",
}
_GROUNDS = {
    "australia": "adelaide brisbane canberra hobart melbourne perth sydney",
    "bangladesh": "chattogram chittagong dhaka mirpur sylhet",
    "england": "birmingham bristol cardiff chester leeds london manchester nottingham southampton",
    "india": "ahmedabad bangalore bengaluru chandigarh chennai delhi dharamsala hyderabad indore "
    "kanpur kolkata lucknow mohali mumbai nagpur pune rajkot ranchi visakhapatnam",
    "new zealand": "auckland christchurch dunedin hamilton maunganui napier wellington",
    "pakistan": "karachi lahore multan rawalpindi",
    "south africa": "cape centurion durban elizabeth gqeberha johannesburg",
    "sri lanka": "colombo dambulla galle hambantota kandy pallekele",
    "west indies": "antigua barbados bridgetown guyana jamaica kingston lucia trinidad",
    "zimbabwe": "bulawayo harare",
}
_FILLER = frozenset({"and", "of", "the", "women", "xi", "a"})


def _parts(name: str) -> list[str]:
    return re.findall(r"[a-z]+", plain(name).lower())


def team_words(match: Match) -> dict[str, int]:
    """Map each word that means one side, and not the other, to its index in `match.teams`."""
    sides = []
    for team in match.teams:
        parts = [part for part in _parts(team) if part != "women"]
        name = " ".join(parts)
        words = {*parts, *_NICKNAMES.get(name, "").split(), *_ABBREVIATIONS.get(name, "").split()}
        if len(parts) > 1:
            words.add("".join(part[0] for part in parts))
        sides.append(words - _FILLER)
    return {word: side for side in (0, 1) for word in sides[side] - sides[1 - side]}


def home_side(match: Match) -> int | None:
    place = set(_parts(f"{match.city} {match.venue}"))
    event = " ".join(_parts(match.event))
    homes = []
    for side, team in enumerate(match.teams):
        name = " ".join(part for part in _parts(team) if part != "women")
        grounds = {*_GROUNDS.get(name, "").split(), *set(name.split()) & set(_parts(match.city))}
        if place & grounds or f"tour of {name}" in event or f" in {name}" in event:
            homes.append(side)
    return homes[0] if len(homes) == 1 else None
