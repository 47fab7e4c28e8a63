"""The report in a page saved from a browser.

No tree is built: 60 kB of unclosed tags can make a browser's parser take a gigabyte.
"""

from collections.abc import Mapping

from lxml import etree

from linkd.api.limits import TooLong

# The parser looks through every open element for each stray end tag.
MAX_NESTING = 1000

_BLOCKS = frozenset(
    {"p", "br", "div", "li", "td", "th", "h1", "h2", "h3", "h4", "section", "article", "blockquote"}
)
_NOT_THE_REPORT = frozenset(
    {"title", "script", "style", "noscript", "template", "svg", "select", "button"}
    | {"nav", "aside", "footer", "figure"}
)
_SHORTEST_PROSE_CHARACTERS = 80


def report_in(html: str) -> str:
    """The paragraphs of the page's main article, or else of the whole page."""
    page = _Paragraphs()
    etree.fromstring(html.encode(), etree.HTMLParser(target=page, encoding="utf-8"))
    article = max(page.articles, key=_prose, default=[])
    # Some sites call their teasers articles, and not the report.
    return "\n\n".join(article if _prose(article) > _prose(page.whole) / 2 else page.whole)


class _Paragraphs:
    """A target for lxml's parser, which ends every element that it starts."""

    def __init__(self) -> None:
        self.whole: list[str] = []
        self.articles: list[list[str]] = []  # the outermost ones
        self._pieces: list[str] = []
        self._depth = self._hidden_depth = self._article_depth = 0

    def start(self, tag: str, _attributes: Mapping[str, str]) -> None:
        if self._depth == MAX_NESTING:
            raise TooLong(
                f"The page's elements nest over {MAX_NESTING:,} deep. Save the report as text."
            )
        if tag == "article" and not self._article_depth:
            self.articles.append([])
        self._cross(tag, +1)

    def end(self, tag: str) -> None:
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._pieces.append(text)

    def close(self) -> None:
        self._end_paragraph()

    def _cross(self, tag: str, step: int) -> None:
        if tag in _BLOCKS and not self._hidden_depth:
            self._end_paragraph()
        self._depth += step
        self._hidden_depth += step * (tag in _NOT_THE_REPORT)
        self._article_depth += step * (tag == "article")

    def _end_paragraph(self) -> None:
        if paragraph := " ".join("".join(self._pieces).split()):
            self.whole.append(paragraph)
            if self._article_depth:
                self.articles[-1].append(paragraph)
        self._pieces.clear()


def _prose(paragraphs: list[str]) -> int:
    return sum(len(text) for text in paragraphs if len(text) >= _SHORTEST_PROSE_CHARACTERS)
