"""Gathers the examples that the flight and trap models learn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from lightgbm import Booster

from linkd.errors import BadInput
from linkd.football.learned.flight import Flight, flight_features
from linkd.football.learned.models import SHIPPED
from linkd.football.learned.trap import trap_features
from linkd.football.readers.files import read_tracking
from linkd.football.readers.table import read_table
from linkd.football.study.skillcorner import labelled_passes
from linkd.football.tracking import Bools, Floats, Tracking

PASSES = "mlsa18/passes.csv.gz"
ROLES = "soccercpd_roles"
BROADCAST = "skillcorner_2417"
OPTICAL = "tracab_opta_6min"
SIMULATED = "robocup2d"
FREEZE_FRAMES = "statsbomb_360"


class DataFolder:
    """The folder of public data sets that the model card describes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.tracking: Callable[[str], Tracking] = cache(lambda name: read_tracking(self / name))

    def __truediv__(self, name: str) -> Path:
        """Return a file or folder. The name may have wildcards."""
        found = min(self.root.glob(name), default=None)
        if found is None:
            raise BadInput(
                f"{self.root} has no {name}. {SHIPPED / 'README.md'} says where to get the data."
            )
        return found


@dataclass(frozen=True, slots=True)
class Examples:
    features: Floats
    labels: Bools

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(
            np.concatenate([self.features, other.features]),
            np.concatenate([self.labels, other.labels]),
        )


def flight_examples(
    tracking: Tracking, passes: Sequence[tuple[Flight, int]], by_position: Booster
) -> Examples:
    """Label every team-mate in view at each pass by whether he receives it."""
    features, who = flight_features(tracking, [flight for flight, _ in passes], by_position)
    receivers = np.array([receiver for _, receiver in passes])
    return Examples(features, (who == receivers[:, None]) & np.isfinite(features[..., 0]))


def broadcast_flights(data: DataFolder, by_position: Booster) -> Examples:
    tracking = data.tracking(BROADCAST)
    return flight_examples(tracking, labelled_passes(data / BROADCAST, tracking), by_position)


def trap_example(tracking: Tracking, frame: int, team: int, *, is_trap: bool) -> Examples:
    features = trap_features(tracking, frame, team)
    if features is None:
        raise BadInput("No back line stands between the ball and its goal at that moment.")
    return Examples(features[None], np.array([is_trap]))


def labelled_traps(data: DataFolder) -> Examples:
    columns = ["recording", "period", "clock", "defending", "trap"]
    rows = zip(*read_table(SHIPPED / "trap-labels.csv", texts=columns).texts.values(), strict=True)
    examples = []
    for name, period, clock, side, label in rows:
        tracking = data.tracking(name)
        off_by = np.abs(tracking.clock - float(clock)) + 1e6 * (tracking.period != int(period))
        frame, team = int(off_by.argmin()), int(side == "away")
        examples.append(trap_example(tracking, frame, team, is_trap=label == "1"))
    return sum(examples[1:], examples[0])
