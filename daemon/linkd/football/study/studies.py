"""The studies that `linkd football evaluate` runs."""

from collections.abc import Iterator
from pathlib import Path

from linkd.football.study.examples import DataFolder
from linkd.football.study.method import Result
from linkd.football.study.offsides import offside_study
from linkd.football.study.passes import pass_study
from linkd.football.study.receivers import flight_study, position_study
from linkd.football.study.roles import role_study
from linkd.football.study.traps import trap_study

_STUDIES = {
    "role": role_study,
    "receiver": position_study,
    "flight": flight_study,
    "trap": trap_study,
    "passes": pass_study,
    "offside": offside_study,
}


def run_studies(chosen: str, folder: Path) -> Iterator[Result]:
    data = DataFolder(folder)
    for name, study in _STUDIES.items():
        if chosen in (name, "all"):
            yield from study(data)
