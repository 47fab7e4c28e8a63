"""Report text as plain words, each with its place in the original."""

import re
import threading
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import compile_infix_regex

# The tokenizer is quadratic in the length of an unbroken run, and no word is this long.
_LONG_RUN = re.compile(r"\S{60,}")
_ODD = re.compile(r"[^\n -~]")
_MARKS = {
    **dict.fromkeys("‘’‚‛′ʼ´", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
    "−": "-",
    "⁄": "/",
}
_TOKENIZER_LOCK = threading.Lock()
_WORDS_KEPT = 50_000  # spaCy remembers every word that it has seen

CLAUSE_MARKS = frozenset({",", ";", ":", "--", "(", ")", ".", "!", "?", '"'})


@dataclass(frozen=True, slots=True)
class Words:
    """Parallel lists, one entry per token. A dash between spaces is the word "--"."""

    lower: list[str]
    cased: list[str]
    starts: list[int]  # code points in the original text
    ends: list[int]
    sentence: list[int]
    paragraph: list[int]

    def __len__(self) -> int:
        return len(self.lower)

    def at(self, position: int) -> str:
        return self.lower[position] if 0 <= position < len(self.lower) else ""

    def covering(self, start: int, end: int) -> range:
        """Return the whole words that a selection touches, without punctuation at its edges."""
        return self.trimmed(range(bisect_right(self.ends, start), bisect_left(self.starts, end)))

    def trimmed(self, span: range) -> range:
        first, stop = span.start, span.stop
        while first < stop and not self.lower[first][0].isalnum():
            first += 1
        while first < stop and not self._may_end(first, stop):
            stop -= 1
        return range(first, stop)

    def sentence_around(self, span: range) -> range:
        return range(
            bisect_left(self.sentence, self.sentence[span.start]),
            bisect_right(self.sentence, self.sentence[span.stop - 1]),
        )

    def clause_end(self, start: int, limit: int) -> int:
        """Return where the clause that runs on from `start` ends, looking as far as `limit`."""
        rest = takewhile(lambda word: word not in CLAUSE_MARKS, self.lower[start:limit])
        return start + len(list(rest))

    def _may_end(self, first: int, stop: int) -> bool:
        word = self.lower[stop - 1]
        if word == ")":
            return "(" in self.lower[max(first, stop - 20) : stop]
        return word[-1].isalnum() or word == "*"


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _MARKS:
        return _MARKS[character]
    if category == "Pd":
        return "-"
    if category in ("Cf", "Mn", "Me"):  # zero-width marks, soft hyphens, loose accents
        return ""
    if category[0] in "CSZ":  # controls, emoji, spaces
        return " "
    parts = unicodedata.normalize("NFKD", character)[:3]  # one ligature unfolds into 18 letters
    kept = (part for part in parts if part.isascii() or "LATIN" in unicodedata.name(part, ""))
    return "".join(kept) or " "


def plain(text: str) -> str:
    """Drop accents, invisible marks and other scripts; make quotes, dashes and spaces ASCII."""
    if text.isascii() and text.isprintable():
        return text
    return _ODD.sub(lambda odd: _plain_character(odd[0]), text)


@cache
def _language() -> Language:
    language = spacy.blank("en")
    language.add_pipe("sentencizer")
    # Scores are written "3/59" and "74(48)", and sentences meet without a space.
    infixes = [*(language.Defaults.infixes or ()), r"[-/()]", r"(?<=\d)[,*](?=[A-Za-z])"]
    tokenizer: Any = language.tokenizer
    tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    tokenizer.url_match = None
    for short in ("No.", "NO."):  # "the No. 11" ends no sentence
        tokenizer.add_special_case(short, [{"ORTH": short}])
    return language


def read_words(text: str) -> Words:
    origins: list[int] = []
    done = 0
    for odd in _ODD.finditer(text):
        origins += range(done, odd.start())
        origins += [odd.start()] * len(_plain_character(odd[0]))
        done = odd.end()
    origins += range(done, len(text))
    clean = _LONG_RUN.sub(lambda run: " " * len(run[0]), plain(text))

    words = Words([], [], [], [], [], [])
    with _TOKENIZER_LOCK:
        if len(_language().vocab) > _WORDS_KEPT:
            _language.cache_clear()
        tokens = [(token.text, token.idx, token.is_sent_start) for token in _language()(clean)]
    sentence = paragraph = 0
    for word, start, opens_sentence in tokens:
        sentence += bool(opens_sentence)
        if word.isspace():
            sentence += "\n" in word
            paragraph += "\n" in word
            continue
        end = start + len(word)
        is_aside = word == "-" and clean[start - 1 : end + 1].strip() == word
        words.lower.append("--" if is_aside else word.lower())
        words.cased.append(word)
        words.starts.append(origins[start])
        words.ends.append(origins[end - 1] + 1)
        words.sentence.append(sentence)
        words.paragraph.append(paragraph)
    return words
