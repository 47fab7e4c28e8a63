"""The study of players' roles (the paper's Tables 1 to 6)."""

from collections.abc import Iterator

import numpy as np

from linkd.football.learned.models import Models
from linkd.football.learned.roles import line_ups
from linkd.football.study.examples import BROADCAST, ROLES, DataFolder
from linkd.football.study.fit import fit_roles
from linkd.football.study.method import (
    OURS,
    Result,
    error_row,
    folds_by_group,
    folds_in_order,
    held_out,
    paper_rows,
)
from linkd.football.study.skillcorner import starting_roles
from linkd.football.study.soccercpd import read_shapes
from linkd.football.tracking import mean_seen

# The paper's nine are GK, LB, RB, LM, RM and these. The middle of a back three is its sweeper.
_PAPER_ROLE = {
    "CB": "sweeper",
    "LWB": "LB",
    "RWB": "RB",
    **dict.fromkeys(("LCB", "RCB"), "centre back"),
    **dict.fromkeys(("LDM", "CDM", "RDM", "LCM", "RCM", "CAM"), "centre midfield"),
    **dict.fromkeys(("LCF", "CF", "RCF"), "centre forward"),
}
_RAW_SETS = ("1,2,3,4", "1,2,5,6", "5,6,7", "1,2,3,4,5,6", "1,2,3,4,5,6,7")
_TURNED_SETS = ("1,2,3,4", "1,2,5,6", "1,2,3,4,5,6")
_EVERY = 12  # line-ups: one sample of each team in two minutes
_AVERAGED_S = 120.0

_to_nine = np.vectorize(lambda role: _PAPER_ROLE.get(role, role), otypes=[object])


def role_study(data: DataFolder) -> Iterator[Result]:
    yield from _expert_labels(data)
    yield from _one_match(data)


def _expert_labels(data: DataFolder) -> Iterator[Result]:
    shapes = read_shapes(data / ROLES)
    shape_folds = folds_by_group([shape.match for shape in shapes])
    assigned: dict[int, list[str]] = {}
    for test in held_out(shape_folds):
        model = fit_roles([shapes[i] for i in np.flatnonzero(~test)])
        assigned |= {int(i): model.assign(shapes[i].positions) for i in np.flatnonzero(test)}
    players = [(i, p) for i, shape in enumerate(shapes) for p, r in enumerate(shape.roles) if r]
    attributes = np.array(
        [[*shapes[i].positions[p], *shapes[i].positions.var(0)] for i, p in players]
    )
    labels = np.array([shapes[i].roles[p] for i, p in players])
    ours = np.array([assigned[i][p] for i, p in players])
    folds = shape_folds[[i for i, _ in players]]
    for title, group in (("18 roles", np.asarray), ("the paper's nine roles", _to_nine)):
        yield Result(
            f"Role, {title}: {len(labels):,} expert labels of {ROLES}",
            "Folds by team-match. The data has no goalkeepers, and no attributes 5 to 7.",
            [
                *paper_rows(attributes, group(labels), folds, ("1,2", "1,2,3,4")),
                error_row("whole team", OURS, group(ours) != group(labels), folds),
            ],
        )


def _one_match(data: DataFolder) -> Iterator[Result]:
    """As in the paper, samples of one match, first as they lie and then with the teams turned."""
    tracking = data.tracking(BROADCAST)
    listed = starting_roles(data / BROADCAST, tracking)
    ups = list(line_ups(tracking, Models.load().roles))
    turned, labels, ours = [], [], []
    for line_up in (up for i, up in enumerate(ups) if i // 2 % _EVERY == _EVERY - 1):
        frame, team = line_up.frame, line_up.team
        frames = range(tracking.after(frame, -_AVERAGED_S), frame + 1, 10)
        means = mean_seen(np.array([tracking.view(f, team) for f in frames]), 0)
        seen = [player for player in line_up.roles if np.isfinite(means[player, 0])]
        side = 1 if (team + tracking.period[frame]) % 2 else -1
        for player in filter(listed.__contains__, seen):
            relative = means[player] - means[seen].mean(0)
            turned.append([*relative, *means[seen].var(0), *means[player, ::-1], side])
            labels.append(listed[player])
            ours.append(line_up.roles[player])
    attributes, nine, folds = np.array(turned), _to_nine(labels), folds_in_order(len(labels))
    raw = attributes.copy()
    raw[:, [0, 1, 4, 5]] *= raw[:, 6:]
    yield Result(
        f"Role, the paper's nine, ends as played: {len(labels)} samples of {BROADCAST}",
        "Labels are the team sheet's. The same players are in every fold, as in the paper.",
        paper_rows(raw, nine, folds, _RAW_SETS),
    )
    yield Result(
        "Role, the same samples with both teams attacking one way",
        "Our model has never seen this match.",
        [
            *paper_rows(attributes, nine, folds, _TURNED_SETS),
            error_row("whole team", OURS, _to_nine(ours) != nine, folds),
        ],
    )
