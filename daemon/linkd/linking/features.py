"""What the ranker sees of a phrase and each candidate on its shortlist.

Two more rows follow the candidates: "no ball of this match", and "balls that are not on the list".
"""

from dataclasses import dataclass

import numpy as np

from linkd.linking.arrays import Array, flatten, sigmoid
from linkd.linking.candidates import (
    FORM_CLASSES,
    PLAYER_ROWS,
    ROW,
    SINGLE,
    SLOT_ROWS,
    SLOTS,
    TAG_ROWS,
    Candidates,
)
from linkd.linking.context import Context
from linkd.linking.lexicon import CONCEPT_GROUPS, CONCEPTS
from linkd.linking.phrase import Figures, Phrase
from linkd.linking.shortlist import Field, worth
from linkd.linking.slots import equation_1, slot_match
from linkd.linking.squad import NOBODY

NONE = -2  # the row of "no ball"

Features = dict[str, Array | float]

_GROUPS = np.array(
    [[c in group for c in CONCEPTS] for group in CONCEPT_GROUPS.values()], np.float32
)
_SHOWN = (
    "size", "runs", "wickets", "taken", "faced", "boundaries", "count", "span_balls", "span_runs",
    "own_span", "over", "ball", "fallen", "progress", "first_progress", "team_innings", "is_chase",
    "is_super_over", "batter_runs", "batter_mark", "batter_boundaries", "bowler_wickets",
)  # fmt: skip
_SHOWN_ROWS = np.array([ROW[name] for name in _SHOWN])
_BALLS_READ = 12  # of the commentary on a set
_INCIDENTS = [CONCEPTS.index(name) for name in ("drop", "review", "blow")]
_SLOT_GROUPS = np.array(
    [
        [slot in group.split() for slot in SLOTS]
        for group in (
            "score fallen team_mark lead margin target",
            "score_before fallen_before need_before balls_left_before",
            "over overs_done overs_decimal overs_from_end first_over bowler_overs",
            "need balls_left overs_left",
            "batter_runs batter_balls batter_mark batter_runs_before",
            "runs total conceded span_runs",
            "size wickets taken fours sixes boundaries count",
        )
    ],
    np.float32,
)
# Features whose best value on the shortlist says whether anything fits at all.
_COMPARED = (
    "number_evidence", "numbers_missed", "strangers", "roles",
    "similarity", "wording_found", "concept_rarity",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Shortlist:
    phrase: Phrase
    candidates: Candidates
    features: Array  # a row for each candidate, then the two others
    names: tuple[tuple[str, int], ...]  # each block of columns, and its width


def describe(field: Field, context: Context, weights: Array) -> Shortlist:
    phrase = field.phrase
    candidates, scores, chances = field.shortlist(context, weights)
    is_set = candidates["form"] != SINGLE
    features: Features = {
        "shortlist_chance": chances,
        "shortlist_rank": np.where(is_set, np.cumsum(is_set), np.cumsum(~is_set)),
        "shortlist_score": scores,
        "form": candidates["form"],
        "facts": candidates.facts[_SHOWN_ROWS],
        "tags": np.where(is_set, np.nan, candidates.facts[TAG_ROWS]),
        **_classes(phrase, candidates, is_set),
        **_people(phrase, candidates),
        **_numbers(phrase.inside, candidates, is_set),
        **_commentary(phrase, candidates),
        **context.features(candidates),
        **_whole_phrase(phrase),
        "best_shortlist_score": scores.max(),
    }
    match = slot_match(phrase, candidates)
    features["slot_match"] = match.max(axis=0)
    features["equation_1"] = phrase.kinds[is_set.astype(int)] * equation_1(
        phrase, candidates, match, np.asarray(features["similarity"])
    )
    for name in _COMPARED:
        values = np.asarray(features[name])
        best = values.min() if name in ("numbers_missed", "strangers") else values.max()
        features[f"{name}_behind"], features[f"best_{name}"] = values - best, float(best)

    widths = [len(b) if isinstance(b, np.ndarray) and b.ndim == 2 else 1 for b in features.values()]
    table = np.full((sum(widths) + 1, len(candidates) + 2), np.nan, np.float32)
    row = 0  # a plain number describes the phrase, so the last two rows have it too
    for block, width in zip(features.values(), widths, strict=True):
        table[row : row + width, : NONE if isinstance(block, np.ndarray) else None] = block
        row += width
    table[row] = [0] * len(candidates) + [1, 2]
    names = (*zip(features, widths, strict=True), ("row", 1))
    return Shortlist(phrase, candidates, np.ascontiguousarray(table.T), names)


def _whole_phrase(phrase: Phrase) -> Features:
    report, span = phrase.report, phrase.span
    symbols = report.symbols[span.start : span.stop]
    return {
        **{f"kind_{n}": chance for n, chance in enumerate(phrase.kinds.tolist())},
        **{f"single_class_{n}": chance for n, chance in enumerate(phrase.single_classes.tolist())},
        "words": len(span),
        "position": span.start,
        "names": len(phrase.named),
        "outsiders": symbols.count("@other") + symbols.count("@namesake"),
        "scheduled_overs": report.index.match.overs or 0,
        "prose": report.index.prose.share,
    }


def _classes(phrase: Phrase, candidates: Candidates, is_set: Array) -> Features:
    index = phrase.report.index
    form, ball = np.where(is_set, candidates["form"], 0), candidates["last"]
    kind = phrase.kinds[is_set.astype(int)]
    members = index.members[:, ball]
    in_class = np.where(
        is_set, phrase.multi_classes[FORM_CLASSES[form]], phrase.single_classes @ members
    )
    tags = index.tags[:, ball]
    expected = sigmoid(phrase.tags)
    return {
        "kind_chance": kind,
        "class_chance": kind * in_class,
        "class_share": np.where(
            is_set,
            phrase.forms[form] / (index.form_counts[form] + 1),
            (phrase.single_classes / index.member_counts) @ members,
        )
        * kind,
        "form_chance": np.where(is_set, phrase.forms[form], np.nan),
        "form_and_kind": np.where(is_set, phrase.forms[form] * kind, np.nan),
        "tag_odds": np.where(is_set, np.nan, (phrase.tags - index.tag_odds) @ tags),
        "tag_best": np.where(is_set, np.nan, (expected[:, None] * tags).max(axis=0)),
        "tag_lacking": np.where(is_set, np.nan, (expected[:, None] * (1 - tags)).max(axis=0)),
        "turn_chance": np.abs((candidates["team_innings"] == 1) - phrase.traits[0]),
        "chase_chance": np.abs((candidates["is_chase"] == 0) - phrase.traits[1]),
    }


def _people(phrase: Phrase, candidates: Candidates) -> Features:
    span = phrase.span
    players = candidates.facts[PLAYER_ROWS]
    # The words to a name inside, a pronoun inside, and any reference before and after.
    seen = np.full((4, NOBODY + 1), 99.0)
    for ref in phrase.references:
        if ref.start in span:
            row, value = int(ref.how != "name"), ref.start - span.start
        else:
            row = 2 if ref.start < span.start else 3
            value = max(span.start - ref.stop, ref.start - span.stop)
        for player in ref.players:
            seen[row, player] = min(seen[row, player], value)
    seen[:, NOBODY] = np.nan
    roles = phrase.roles[np.arange(len(players))[:, None], players]
    names = np.array(phrase.named, np.uint64)
    involved = (candidates.people & names[:, None, None]) != 0
    named = np.bitwise_or.reduce(names, initial=np.uint64(0))
    told = np.array({None: (0, 0), 0: (1, -1), 1: (-1, 1)}[phrase.told_side])
    return {
        "role": np.where(players == NOBODY, np.nan, roles),
        "role_behind": roles - phrase.roles.max(axis=1, keepdims=True),
        "roles": roles.sum(axis=0),
        "seen": seen[:, players[:3]].reshape(12, -1),
        "involved": involved.sum(axis=0),
        "strangers": len(names) - involved[:, 0].sum(axis=0),
        "only_in_prose": (involved[:, -1] & ~involved[:, :-1].any(axis=1)).sum(axis=0),
        "unnamed": np.bitwise_count(candidates.people[0] & ~named),
        "batting_side": (phrase.batting_side - phrase.batting_side[::-1])[candidates["side"]],
        "told_side": told[candidates["side"]],
    }


def _numbers(figures: Figures, candidates: Candidates, is_set: Array) -> Features:
    """Compare numbers with slots. Axes: number, slot, candidate."""
    chances = figures.slots[is_set.astype(int)].transpose(1, 2, 0)
    error = np.abs(candidates.facts[SLOT_ROWS] - figures.values[:, None, None].astype(np.int32))
    filled = chances * (error == 0)
    fit, weight = filled.max(axis=1), worth(figures.values)[:, None]
    expected = chances.max(axis=1)
    # Reporters miscount by one or two, and mistype the tens.
    slips = (chances * ((error <= 2) | (error == 10))).max(axis=1)
    return {
        "number_evidence": np.log1p(weight * filled.sum(axis=1)).sum(axis=0),
        "numbers_missed": ((expected - fit) * np.log(weight)).sum(axis=0),
        "numbers": len(figures.values),
        "filled_at_all": ((fit > 0.002) * np.log(weight)).sum(axis=0),
        "unfilled": ((fit <= 0.002) * np.log(weight)).sum(axis=0),
        "worst_miss": (expected - fit).max(axis=0, initial=0),
        "nearly_filled": ((slips - fit) * np.log(weight)).sum(axis=0),
        "slot_groups": _SLOT_GROUPS @ filled.sum(axis=0),
    }


def _commentary(phrase: Phrase, candidates: Candidates) -> Features:
    prose = phrase.report.index.prose
    members, starts = flatten([entity.balls[:_BALLS_READ] for entity in candidates.entities])
    similarity = phrase.similarity[members]
    by_ball = (similarity, similarity * prose.norms[members], prose.length[members])
    sums = np.add.reduceat(np.vstack((*by_ball, prose.concepts.take(members, 1))), starts, axis=1)
    means = sums / np.minimum(candidates["size"], _BALLS_READ)
    concepts = means[len(by_ball) :]
    shared = concepts * phrase.concepts[:, None]
    asked = _GROUPS @ phrase.concepts
    return {
        "similarity": means[0],
        "wording_found": means[1],
        "concept_rarity": prose.concept_rarity @ shared,
        "concepts_met": np.where(
            asked[:, None], _GROUPS @ shared / (asked[:, None] + 1e-9), np.nan
        ),
        "incident": concepts[_INCIDENTS],
        "incident_met": np.sqrt(prose.concept_rarity * phrase.concepts * _GROUPS[1]) @ concepts,
        "commentary_length": means[2],
    }
