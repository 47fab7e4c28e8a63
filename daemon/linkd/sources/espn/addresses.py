"""What the address of a Cricinfo or ESPN page says about its match."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

# Splitting an address takes quadratic time in a run of accents.
_MOST_READ = 1000  # characters
_HOSTS = re.compile(r"(?:^|\.)(?:(?:espn)?cricinfo\.com|espn\.(?:com|in|co\.uk|com\.au|ph|nl))$")
# A story's number looks just like a match id, so no shape here takes one from /story/.
_PATHS = (
    # /series/india-in-australia-2024-25-1426547/australia-vs-india-1st-test-1426555/match-report
    r"/series/(?:[^/]*-)?(?P<league>\d{1,10})/[^/]*-(?P<match>\d{1,10})/(?P<tab>[a-z-]+)",
    # /cricket/series/19430/report/1426555/day/4/australia-vs-india-1st-test
    r"(?:/cricket)?/series/(?P<league>\d{1,10})/(?P<tab>[a-z]+)/(?P<match>\d{1,10})(?:/|$)",
    # /ci/engine/match/1426555.html
    r"/[^/]+/engine/(?:current/)?(?P<tab>match)/(?P<match>\d{1,10})\.html",
)


@dataclass(frozen=True, slots=True)
class MatchPage:
    """`is_report` is false for a match's scorecard, preview, commentary and other tabs."""

    match: str
    league: str
    is_report: bool


def match_page(url: str) -> MatchPage | None:
    try:
        parts = urlsplit(url[:_MOST_READ])
    except ValueError:
        return None
    if _HOSTS.search(parts.hostname or ""):
        for path in _PATHS:
            if found := re.match(path, parts.path, re.ASCII):
                league = found.groupdict().get("league", "")
                return MatchPage(found["match"], league, "report" in found["tab"])
    return None
