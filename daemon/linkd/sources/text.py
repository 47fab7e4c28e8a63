"""Outside text, made plain and comparable."""

import html
import re
import unicodedata

# Control characters, the marks that reverse the direction of writing, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
_BREAK = re.compile(
    r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)|</?(?:br|p|div|li|tr|td|h\d)\b[^<>]*>",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# No character has such a number, and Python refuses to read a huge one.
_NO_CHARACTER = re.compile(r"&#\d{8,};?")
# Short runs, as normalising a long run of accents takes quadratic time.
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,32}")
_INVISIBLE = re.compile(r"[\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufeff]")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_WORD = re.compile(r"[^\W\d_]+")


def one_line(text: str) -> str:
    """`text` with single spaces, and with nothing that a terminal would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", _COLOUR_CODE.sub("", text)).split())


def from_html(markup: str) -> str:
    """The words that a browser would show, on one line.

    No tree is built: 20 kB of unclosed tags can make a browser's parser take a gigabyte.
    """
    text = _TAG.sub("", _BREAK.sub(" ", one_line(markup)))
    return one_line(html.unescape(_NO_CHARACTER.sub(" ", text)))


def unaccented(text: str) -> str:
    """`text` without accents and invisible characters, and with one kind of dash."""

    def plain(run: re.Match[str]) -> str:
        return _DASH.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKD", run[0])))

    return _NOT_ASCII.sub(plain, text)


def name_words(name: str) -> list[str]:
    """The words by which a name is known, in lower case: no initials and no short particles."""
    words = _WORD.findall(unaccented(name))
    known = [word.lower() for word in words if len(word) > 2 and not word.isupper()]
    return known or [word.lower() for word in words[-1:]]
