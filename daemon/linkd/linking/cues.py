"""What the classifiers see of a phrase, a number, a reference and a word."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import ROW
from linkd.linking.lexicon import stem
from linkd.linking.numbers import Number
from linkd.linking.references import Reference
from linkd.linking.report import Report
from linkd.linking.text import CLAUSE_MARKS

# Reports that have lost their full stops still have sentences of bounded length.
REACH = 60


def _bucket(count: float) -> int:
    return int(count).bit_length()


def _symbols(report: Report, start: int, stop: int) -> list[str]:
    return [symbol for symbol in report.symbols[max(start, 0) : max(stop, 0)] if symbol]


def _before(report: Report, position: int, count: int) -> list[str]:
    """Return the symbols before a position, nearest first."""
    return (_symbols(report, position - 2 * count - 2, position)[::-1] + ["^"] * count)[:count]


def _after(report: Report, position: int, count: int) -> list[str]:
    return (_symbols(report, position, position + 2 * count + 2) + ["$"] * count)[:count]


def _coarse(symbol: str) -> str:
    return "#" if symbol[0] == "#" and symbol[1:].isdigit() else symbol


def sentence_of(report: Report, span: range) -> range:
    sentence = report.words.sentence_around(span)
    return range(max(sentence.start, span.start - REACH), min(sentence.stop, span.stop + REACH))


def phrase_cues(report: Report, span: range, similarity: Array) -> list[str]:
    symbols = _symbols(report, span.start, span.stop) or ["@name"]
    coarse = ["^", *map(_coarse, symbols), "$"]
    left, right = _before(report, span.start, 4), _after(report, span.stop, 4)
    sentence = sentence_of(report, span)
    outside = _symbols(report, sentence.start, span.start) + _symbols(
        report, span.stop, sentence.stop
    )
    match = report.index.match
    return [
        *symbols,
        *(f"stem {stem(symbol)}" for symbol in symbols if symbol.isalpha()),
        *(f"{a} {b}" for a, b in pairwise(coarse)),
        *(f"{a} {b} {c}" for a, b, c in zip(coarse, coarse[1:], coarse[2:], strict=False)),
        *(f"tail {symbol}" for symbol in symbols[-3:]),
        *(f"left {symbol}" for symbol in left),
        *(f"right {symbol}" for symbol in right),
        *(f"left1 {left[0]}", f"left2 {left[1]} {left[0]}"),
        *(f"right1 {right[0]}", f"right2 {right[0]} {right[1]}"),
        *(f"sentence {s}" for s in outside if s in _TELLING or s[0] == "@" or s == "#1800"),
        *(
            f"sentence says {n}"
            for n in chain(*report.dictionaries[sentence.start : sentence.stop])
        ),
        *(f"concept {n}" for n in chain(*report.concepts[span.start : span.stop])),
        *(
            f"hint {hint} {number.style} {number.value > 10}"
            for number in report.numbers_in(span.start, span.stop)
            for hint in report.hints[number.position] or ["none"]
        ),
        f"format {match.format}",
        f"quoted {report.quoted[span.start]}",
        *_paper_cues(report, span, similarity),
    ]


# Words elsewhere in a sentence that place it in another match or outside play.
_TELLING = frozenset((
    "career", "series", "tournament", "season", "year", "years", "ago", "since", "history",
    "record", "said", "will", "would", "had", "previous", "last", "against", "cup", "test", "tests",
    "odi", "odis", "match", "matches", "game", "games", "powerplay", "over", "overs", "needed",
    "required", "review", "dropped", "first", "second", "innings", "day", "chase", "reply",
))  # fmt: skip


def _paper_cues(report: Report, span: range, similarity: Array) -> list[str]:
    """The dictionary, entity, similarity and other features of Gupta's classifiers."""
    words = report.words.lower[span.start : span.stop]
    references = report.references_in(span.start, span.stop)
    numbers = report.numbers_in(span.start, span.stop)
    names = [ref for ref in references if ref.how == "name"]
    table, size = report.index.candidates, report.index.size
    named = np.uint64(sum({1 << player for ref in names for player in ref.players}))
    shared = np.bitwise_count(table.people[0, :size] & named)
    is_wicket = table["is_wicket"][:size] > 0
    structured = shared + sum(
        (table.facts[[ROW["score"], ROW["batter_runs"]], :size] == number.value).any(axis=0)
        for number in numbers[:4]
    )
    counts = Counter(chain(*report.dictionaries[span.start : span.stop]))
    cues = [
        *(f"dictionary {n} {k}" for n, count in counts.items() for k in range(min(count, 2))),
        f"names {sorted(min(sum(ref.side == s for ref in names), 3) for s in (0, 1))}",
        f"teams {sum(ref.how == 'team' for ref in references)}",
        f"numbers {min(len(numbers), 4)}",
        f"bowler and victim {bool((shared[is_wicket] > 1).any())}",
        f"position {_bucket(span.start / 8)}",
        f"words {_bucket(len(words) * len(words) / 2)}",
        f"characters {_bucket(sum(map(len, words)))}",
        f"plurals {min(sum(len(word) > 3 and word[-1] == 's' for word in words), 3)}",
    ]
    for name, scores in (("structured", structured), ("unstructured", similarity * 10)):
        second, first = [0, *np.sort(scores)[-2:].tolist()][-2:]
        cues += [f"{name} best {int(first)}", f"{name} lead {int(first - second)}"]
    return cues


def number_cues(report: Report, number: Number) -> list[str]:
    position = number.position
    left, right = _before(report, position, 6), _after(report, position + 1, 6)
    own = report.symbols[position] or "#"
    l1, l2, l3, r1, r2, r3 = map(_coarse, left[:3] + right[:3])
    return [
        *(f"is {own}", f"style {number.style}", f"large {_bucket(number.value)}"),
        *(f"l1 {l1}", f"l2 {l2}", f"l3 {l3}", f"r1 {r1}", f"r2 {r2}", f"r3 {r3}"),
        *(f"ll {l2} {l1}", f"rr {r1} {r2}", f"lr {l1} {r1}", f"lll {l3} {l2} {l1}"),
        *(f"rrr {r1} {r2} {r3}", f"own r {own} {r1}", f"own l {own} {l1}"),
        f"pair r {number.value > 10} {r1} {right[1]}",
        f"pair l {number.value > 10} {l1} {left[1]}",
        *(f"left {_coarse(symbol)}" for symbol in left),
        *(f"right {_coarse(symbol)}" for symbol in right),
        *(f"hint {hint} {number.value > 10}" for hint in report.hints[position] or ["none"]),
    ]


def role_cues(report: Report, span: range, references: list[Reference]) -> list[list[str]]:
    """Describe the references in and around a phrase, to learn what part each plays in it."""
    sentence = report.words.sentence
    inside = [ref for ref in references if ref.start in span and ref.players]
    earlier = [ref for ref in references if ref.start < span.start and ref.players]
    later = [ref for ref in references if ref.start >= span.stop and ref.players]
    opening = " ".join(map(_coarse, _before(report, span.start, 1) + _after(report, span.start, 1)))
    topics = set(chain(*report.dictionaries[span.start : span.stop]))
    crowd = f"{min(sum(ref.how == 'name' for ref in inside), 3)} {min(len(inside), 2)}"
    wording = dict.fromkeys(map(_coarse, _symbols(report, span.start, span.stop)[:20]))
    rows, seen = [], set[int]()
    for ref in references:
        gap = max(-2, min(sentence[ref.start] - sentence[span.start], 1))
        if ref.start in span:
            place = "in"
            rank = sum(other.start < ref.start for other in inside)
        elif ref.start < span.start:
            place = f"before {gap}"
            rank = sum(other.start > ref.start for other in earlier)
        else:
            place = f"after {gap}"
            rank = sum(other.start < ref.start for other in later)
        is_subject = bool(ref.players) and sentence[ref.start] not in seen
        seen.update([sentence[ref.start]] if ref.players else [])
        who = f"{place} {'team' if ref.how == 'team' else 'player'}"
        near = f"{place.split()[0]} {ref.how == 'team'}"
        l1, l2, l3 = map(_coarse, _before(report, ref.start, 3))
        r1, r2, r3, r4 = map(_coarse, _after(report, ref.stop, 4))
        rivals = any(other.side != ref.side for other in inside)
        mates = any(other.side == ref.side and other.players != ref.players for other in inside)
        distance = _bucket(max(span.start - ref.stop, ref.start - span.stop, 0))
        cues = [
            *(f"{place} {ref.how}", f"{who} rank {min(rank, 4)} {crowd}", f"{who} at {distance}"),
            *(f"{who} subject {is_subject} {crowd}", f"{who} with {rivals} {mates}"),
            f"{who} again {any(o is not ref and o.players == ref.players for o in inside)}",
            *(f"{near} l1 {l1}", f"{near} r1 {r1}", f"{near} ll {l2} {l1}", f"{near} rr {r1} {r2}"),
            *(f"{near} left {symbol}" for symbol in (l1, l2, l3)),
            *(f"{near} right {symbol}" for symbol in (r1, r2, r3, r4)),
            *(f"{who} topic {topic} {is_subject}" for topic in topics),
            *(f"{near} trade {trade}" for trade in report.index.trades(ref.players)),
        ]
        if ref.players and (rank == 0 or is_subject) and gap == 0 and not place.startswith("after"):
            cues += [f"agent {place[0]} {crowd[0] > '1'} {word}" for word in wording]
        if place != "in":
            cues += [f"{who} {rank == 0} {is_subject} opens {word}" for word in opening.split()]
        rows.append(cues)
    return rows


def word_cues(report: Report) -> Iterator[list[str]]:
    """Describe each word and its clause, to learn where mentions begin and end."""
    words = report.words
    symbols = ["^"] * 3 + [_coarse(s) if s else "@more" for s in report.symbols] + ["$"] * 3
    breaks = [0]
    for position, word in enumerate(words.lower[1:], 1):
        if (
            word in _CLAUSE_OPENERS
            or words.sentence[position] != words.sentence[position - 1]
            or position - breaks[-1] >= REACH
        ):
            breaks.append(position)
    for start, stop in pairwise([*breaks, len(words)]):
        gists = [_gist(report, position) for position in range(start, stop)]
        for position in range(start, stop):
            a, b, c, word, d, e, f = symbols[position : position + 7]
            past = dict.fromkeys(chain(*gists[max(position - start - 12, 0) : position - start]))
            coming = dict.fromkeys(chain(*gists[position - start + 1 : position - start + 13]))
            opens = position == 0 or words.sentence[position] != words.sentence[position - 1]
            yield (
                [
                    *(f"-3 {a}", f"-2 {b}", f"-1 {c}", f"0 {word}", f"1 {d}", f"2 {e}", f"3 {f}"),
                    *(f"-2 {b} {c}", f"-1 {c} {word}", f"0 {word} {d}", f"1 {d} {e}"),
                    *(f"-1 {c} {word} {d}", f"0 {word} {d} {e}", f"-2 {b} {c} {word}"),
                    *(
                        f"ending 0 {word[-2:]}",
                        f"ending 1 {d[-2:]}",
                        f"endings {c[-2:]} {word[-2:]}",
                    ),
                    *(f"own {gist}" for gist in gists[position - start]),
                    *(f"past {gist}" for gist in past),
                    *(f"coming {gist}" for gist in coming),
                    f"clause {symbols[start + 3]} {_bucket(position - start)}",
                    f"until {symbols[stop + 3]} {_bucket(stop - position - 1)}",
                    f"opens {opens} {word[0] == '@'} {report.quoted[position]}",
                    f"early {_bucket(position / 16)} {word[0] == '#'}",
                ]
            )


_CLAUSE_OPENERS = CLAUSE_MARKS | {
    "when",
    "but",
    "before",
    "after",
    "as",
    "while",
    "though",
    "until",
}


def _gist(report: Report, position: int) -> list[str]:
    symbol = report.symbols[position]
    return [
        *([_coarse(symbol)] if symbol[:1] in ("@", "#") else []),
        *(["year"] if symbol == "#1800" else []),
        *(f"d{n}" for n in report.dictionaries[position]),
        *(f"c{n}" for n in report.concepts[position]),
        *report.hints.get(position, ()),
    ]
