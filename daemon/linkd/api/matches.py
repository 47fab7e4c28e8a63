"""Getting the match to link against."""

from linkd import demo
from linkd.api.limits import check_text
from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.library.library import Library


class MatchUnclear(BadInput):
    code = "match_unclear"


def at_hand(library: Library, match_id: str) -> Match | None:
    """The match, if it takes no crawl. The demo's is always there without being stored."""
    return library.get(match_id) or (demo.match() if match_id == demo.MATCH_ID else None)


async def fetched(library: Library, match_id: str) -> Match:
    """The match, crawled first if it is missing or still being played."""
    if match_id == demo.MATCH_ID and (match := at_hand(library, match_id)):
        return match
    return await library.ensure(match_id)


async def reported_in(library: Library, text: str) -> Match:
    check_text(text)
    identity = await library.identify(text)
    if identity.match is not None:
        return await fetched(library, identity.match)
    lines = [identity.message, "Name the match by its id (--match on the command line)."]
    lines += (f"  {c.id}  {c.title}, {c.format}, {c.date}" for c in identity.candidates)
    raise MatchUnclear("\n".join(lines).strip())
