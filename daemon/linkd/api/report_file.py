"""A report from a file: plain text, or a page saved from a browser."""

import os
import re
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from linkd.api.limits import TooLong, check_text
from linkd.errors import BadInput

PAGE_SUFFIXES = (".html", ".htm")
SUFFIXES = (".txt", ".md", *PAGE_SUFFIXES)

# A saved page is mostly scripts.
MAX_FILE_BYTES = 10 * 2**20
# Parsing takes time by the square of the nesting depth, which this bounds.
MAX_PAGE_ELEMENTS = 30_000

_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_BLOCKS = "p, br, div, li, td, th, h1, h2, h3, h4, section, article, blockquote"
_BREAK = "\u2029"
_SHORTEST_PROSE_CHARACTERS = 80
_NOT_THE_REPORT = [
    "script",
    "style",
    "noscript",
    "svg",
    "select",
    "button",
    "nav",
    "aside",
    "footer",
    "figure",
]


def read_report(path: str | os.PathLike[str]) -> str:
    """Return the report in a UTF-8 text file or a saved web page, with "\\n" for line ends."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the file: {error.strerror}. Check its path.") from error
    if len(raw) > MAX_FILE_BYTES:
        raise TooLong(f"The file is over {MAX_FILE_BYTES // 2**20} MiB. Give one report a file.")
    if raw.startswith(_DOCUMENT_SIGNATURES):
        raise BadInput("The file is a PDF or an office document. Save it as plain text.")
    try:
        text = raw.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise BadInput("The file is not UTF-8 text. Save it with the encoding UTF-8.") from error
    if "\0" in text:
        raise BadInput("The file has NUL characters. Save it as plain text in UTF-8.")
    if path.suffix.lower() in PAGE_SUFFIXES:
        text = _paragraphs(text)
    if not text.strip():
        raise BadInput("The file has no text. Paste the report into it.")
    check_text(text)
    return text


def _paragraphs(html: str) -> str:
    if len(re.findall("<[A-Za-z]", html)) > MAX_PAGE_ELEMENTS:
        raise TooLong(f"The page has over {MAX_PAGE_ELEMENTS:,} elements. Save the report as text.")
    page = LexborHTMLParser(html)
    page.strip_tags(_NOT_THE_REPORT)
    for block in page.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    whole = _lines(page.body) if page.body else []
    article = max(map(_lines, page.css("article:not(article *)")), key=_prose, default=[])
    # Some sites call their teasers articles, and not the report.
    return "\n\n".join(article if _prose(article) > _prose(whole) / 2 else whole)


def _lines(node: LexborNode) -> list[str]:
    return [" ".join(words) for line in node.text().split(_BREAK) if (words := line.split())]


def _prose(lines: list[str]) -> int:
    return sum(len(line) for line in lines if len(line) >= _SHORTEST_PROSE_CHARACTERS)
