"""The bodies that routes accept. They hold text and match ids, never a path or a URL to fetch."""

from typing import Annotated

from msgspec import Meta, Struct

from linkd.api.limits import check_text
from linkd.linking.link import Kind

_Id = Annotated[str, Meta(min_length=1, max_length=255)]
_Line = Annotated[str, Meta(max_length=10_000)]


class MatchRequest(Struct):
    match: _Id


class SearchRequest(Struct):
    query: _Line = ""


class IdentifyRequest(Struct):
    text: str
    url: _Line | None = None
    title: _Line | None = None
    published: _Line | None = None
    page_match: _Id | None = None

    def __post_init__(self) -> None:
        check_text(self.text)


class ReportRequest(MatchRequest):
    text: str

    def __post_init__(self) -> None:
        check_text(self.text)


class AnnotateRequest(ReportRequest):
    """With `fetch`, the match is first brought up to date, as for /v1/match."""

    fetch: bool = False


class LinkRequest(ReportRequest):
    """`start` and `end` count UTF-16 units."""

    start: int
    end: int


class Chosen(Struct):
    kind: Kind
    subclass: _Id | None = None
    label: _Line = ""
    balls: tuple[_Id, ...] = ()


class CorrectRequest(LinkRequest):
    choice: Chosen
