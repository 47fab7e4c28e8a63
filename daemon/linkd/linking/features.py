"""What the ranker sees of a phrase and each candidate on its shortlist.

Two more rows follow the candidates: "no ball of this match", and "a set not on the list".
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
from linkd.linking.squad import NOBODY

NONE, UNLISTED = -2, -1
PAPER_LAMBDA = 0.7  # the weight of text similarity in the paper's Eq. 1

Features = dict[str, Array | float]

_GROUPS = np.array(
    [[c in group for c in CONCEPTS] for group in CONCEPT_GROUPS.values()], np.float32
)
_SHOWN_FACTS = [
    ROW[name]
    for name in (
        *("form", "size", "runs", "wickets", "boundaries", "batter_runs", "batter_mark", "over"),
        *("fallen", "ball", "progress", "first_progress", "team_innings", "is_chase"),
        *(
            "is_super_over",
            "span_balls",
            "span_runs",
            "count",
            "bowler_wickets",
            "batter_boundaries",
        ),
        *("own_span", "taken", "faced"),
    )
]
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
    "inside_evidence",
    "inside_missed",
    "strangers",
    "similarity",
    "concept_rarity",
    "roles",
)


@dataclass(frozen=True, slots=True)
class Shortlist:
    phrase: Phrase
    candidates: Candidates
    features: Array  # a row for each candidate, then NONE and UNLISTED
    names: tuple[tuple[str, int], ...]  # each block of columns, and its width


def describe(field: Field, context: Context, weights: Array) -> Shortlist:
    phrase = field.phrase
    candidates, scores, chances = field.shortlist(context, weights)
    is_set = candidates["form"] != SINGLE
    features: Features = {
        "shortlist_chance": chances,
        "shortlist_rank": np.where(is_set, np.cumsum(is_set), np.cumsum(~is_set)),
        "shortlist_gap": scores
        - np.where(is_set, *(scores.max(initial=-99, where=w) for w in (is_set, ~is_set))),
        "shortlist_score": scores,
        "facts": candidates.facts[_SHOWN_FACTS],
        "tags": np.where(is_set, np.nan, candidates.facts[TAG_ROWS]),
        "set_ends_innings": np.where(is_set, candidates["ends_innings"], np.nan),
        **_classes(phrase, candidates, is_set),
        **_people(phrase, candidates),
        **_numbers("inside", phrase.inside, candidates, is_set),
        **_numbers("before", phrase.before, candidates, is_set),
        **_numbers("after", phrase.after, candidates, is_set),
        **_commentary(phrase, candidates),
        **context.features(candidates),
        **_whole_phrase(phrase),
        "best_shortlist_score": scores.max(),
    }
    slot_score = paper_slot_score(phrase, candidates)
    features["slot_score"] = slot_score
    features["equation_1"] = features["class_chance"] * (
        PAPER_LAMBDA * np.asarray(features["similarity"]) + (1 - PAPER_LAMBDA) * slot_score
    )
    for name in _COMPARED:
        values = np.asarray(features[name])
        best = values.min() if name in ("inside_missed", "strangers") else values.max()
        features[f"{name}_behind"], features[f"best_{name}"] = values - best, float(best)

    widths = [len(block) if np.ndim(block) == 2 else 1 for block in features.values()]  # type: ignore[arg-type]
    table = np.full((sum(widths) + 1, len(candidates) + 2), np.nan, np.float32)
    row = 0
    for block, width in zip(features.values(), widths, strict=True):
        table[row : row + width, : NONE if isinstance(block, np.ndarray) else None] = block
        row += width
    table[row] = [0] * len(candidates) + [1, 2]
    names = (*zip(features, widths, strict=True), ("row", 1))
    return Shortlist(phrase, candidates, np.ascontiguousarray(table.T), names)


def paper_slot_score(phrase: Phrase, candidates: Candidates) -> Array:
    """Return the paper's Eq. 2: the share of the phrase's names and numbers that fill a slot."""
    values = phrase.inside.values
    filled = (candidates.facts[SLOT_ROWS] == values[:, None, None]).any(axis=1).sum(axis=0)
    filled += sum((candidates.people[0] & np.uint64(name)) != 0 for name in phrase.named)
    return np.asarray(filled / max(len(values) + len(phrase.named), 1))


def _whole_phrase(phrase: Phrase) -> Features:
    report, span = phrase.report, phrase.span
    symbols = report.symbols[span.start : span.stop]
    return {
        **{f"kind_{n}": chance for n, chance in enumerate(phrase.kinds.tolist())},
        **{f"single_class_{n}": chance for n, chance in enumerate(phrase.single_classes.tolist())},
        "words": len(span),
        "position": span.start,
        "share_read": span.start / len(report.words),
        "names": len(phrase.named),
        "outsiders": symbols.count("@other") + symbols.count("@namesake"),
        "quoted": report.quoted[span.start],
        "scheduled_overs": report.index.match.overs or 0,
        "has_chosen_powerplay": any(
            p.kind != "mandatory" for p in report.index.match.innings[0].powerplays
        ),
        "prose": float(report.index.prose.present.mean()),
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
            (phrase.single_classes / (index.members.sum(axis=1) + 0.01)) @ members,
        )
        * kind,
        "form_chance": np.where(is_set, phrase.forms[form], np.nan),
        "form_and_kind": np.where(is_set, phrase.forms[form] * kind, np.nan),
        "tag_odds": np.where(is_set, np.nan, (phrase.tags - index.tag_odds) @ tags),
        "tag_best": np.where(is_set, np.nan, (expected[:, None] * tags).max(axis=0)),
        "tag_lacking": np.where(is_set, np.nan, (expected[:, None] * (1 - tags)).max(axis=0)),
        "turn_chance": np.abs((candidates["team_innings"] == 1) - phrase.traits[0]),
        "chase_chance": np.abs((candidates["is_chase"] == 0) - phrase.traits[1]),
        "standing": index.standing(candidates),
    }


def _people(phrase: Phrase, candidates: Candidates) -> Features:
    report, span = phrase.report, phrase.span
    players = candidates.facts[PLAYER_ROWS]
    # For each player: the order of naming inside, a pronoun inside, and the words to a reference.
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
    crossed = phrase.roles[[[1], [0]], players[:2]]
    names = np.array(phrase.named, np.uint64)
    involved = (candidates.people & names[:, None, None]) != 0
    named = np.bitwise_or.reduce(names, initial=np.uint64(0))
    return {
        "role": np.where(players == NOBODY, np.nan, roles),
        "role_behind": roles - phrase.roles.max(axis=1, keepdims=True),
        "role_crossed": crossed.sum(axis=0),
        "roles": roles.sum(axis=0),
        "seen": seen[:, players[:3]].reshape(12, -1),
        "fielder_seen": seen[:, players[3]].min(axis=0),
        "fame": report.fame[players[[0, 2]]],
        "involved": involved.sum(axis=0),
        "strangers": len(names) - involved[:, 0].sum(axis=0),
        "absent": len(names) - involved.any(axis=1).sum(axis=0),
        "only_in_prose": (involved[:, -1] & ~involved[:, :-1].any(axis=1)).sum(axis=0),
        "unnamed": np.bitwise_count(candidates.people[0] & ~named),
        "batting_side": phrase.batting_side[candidates["side"]]
        - phrase.batting_side[1 - candidates["side"]],
    }


def _numbers(where: str, figures: Figures, candidates: Candidates, is_set: Array) -> Features:
    """Compare numbers with slots. Axes: number, slot, candidate."""
    chances = figures.slots[is_set.astype(int)].transpose(1, 2, 0)
    error = np.abs(candidates.facts[SLOT_ROWS] - figures.values[:, None, None].astype(np.int32))
    filled = chances * (error == 0)
    fit, weight = filled.max(axis=1), worth(figures.values)[:, None]
    expected = chances.max(axis=1)
    features: Features = {
        f"{where}_evidence": np.log1p(weight * filled.sum(axis=1)).sum(axis=0),
        f"{where}_missed": ((expected - fit) * np.log(weight)).sum(axis=0),
    }
    if where != "inside":
        features[f"{where}_over"] = (_SLOT_GROUPS[2] @ filled).sum(axis=0)
        return features
    # Reporters miscount by one or two, and mistype the tens.
    slips = (chances * ((error <= 2) | (error == 10))).max(axis=1)
    return features | {
        "numbers": len(figures.values),
        "largest_number": float(figures.values.max(initial=-1)),
        "filled_well": (fit > 0.15).sum(axis=0),
        "filled_at_all": ((fit > 0.002) * np.log(weight)).sum(axis=0),
        "unfilled": ((fit <= 0.002) * np.log(weight)).sum(axis=0),
        "worst_miss": (expected - fit).max(axis=0, initial=0),
        "nearly_filled": ((slips - fit) * np.log(weight)).sum(axis=0),
        "slot_groups": _SLOT_GROUPS @ filled.sum(axis=0),
    }


def _commentary(phrase: Phrase, candidates: Candidates) -> Features:
    prose = phrase.report.index.prose
    members, starts = flatten([entity.balls[:12] for entity in candidates.entities])
    sizes = np.diff(starts, append=len(members))

    def mean(values: Array) -> Array:
        return np.asarray(np.add.reduceat(values[..., members], starts, axis=-1) / sizes)

    concepts = mean(prose.concepts)
    shared = concepts * phrase.concepts[:, None]
    asked = _GROUPS @ phrase.concepts
    return {
        "similarity": mean(phrase.similarity),
        "concept_rarity": prose.concept_rarity @ shared,
        "concepts_met": np.where(
            asked[:, None], _GROUPS @ shared / (asked[:, None] + 1e-9), np.nan
        ),
        "concepts_other": np.where(asked[:, None], _GROUPS @ (concepts - shared), np.nan),
        "concepts_after": (prose.concept_rarity * phrase.concepts_after) @ concepts,
        "incident": concepts[_INCIDENTS],
        "commentary_length": mean(prose.length),
    }
