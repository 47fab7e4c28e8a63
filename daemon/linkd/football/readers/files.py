"""Tells which format a file is in, finds the file that goes with it, and reads them."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.ends import turned
from linkd.football.readers.metrica_csv import read_metrica_csv
from linkd.football.readers.robocup import read_robocup
from linkd.football.readers.text import read_bytes
from linkd.football.readers.trace import read_trace
from linkd.football.tracking import Floats, Tracking

# How each format's frames begin, and then how each file that may go with them does.
_SIGNATURES: dict[str, tuple[bytes, ...]] = {
    "trace": (rb"---\s{0,9}general\s{0,9}information",),
    "databallpy": (rb"\APAR1",),
    "robocup": (rb"player.num\b", rb"\A\d+,\d+\s(Recv|\(referee)"),
    "skillcorner": (rb'"possession"\s*:', rb'"home_team(_score|_kit)?"'),
    "secondspectrum": (rb'"frameIdx"', rb"<MetaData sVersion", rb'"pitchLength"'),
    "sportec": (rb"<Positions", rb"<MatchInformation"),
    "tracab": (rb'"FrameData"|\A\d+:-?\d+,\d+,-?\d+,', rb"iFrameRateFps|PitchLongSide"),
    "metrica": (rb"\A\d+:[\w.-]+,", rb"EPTS"),
    "metrica-csv": (rb"(?ms)^\W{3,20}Home\W.*Period", rb"(?ms)^\W{3,20}Away\W.*Period"),
}
_HEAD_BYTES = 4096
_MAX_NEIGHBOURS = 500
_MAX_NAME = 60
# Trackers park what they have lost far from the pitch.
_OFF_THE_MAP_M = 100.0
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def read_tracking(path: Path, *, meta: Path | None = None, provider: str | None = None) -> Tracking:
    """Read a file of frames, or the only one in a folder."""
    if path.is_dir():
        path = _frames_in(path)
    provider = provider or _provider(path)
    if provider is None:
        raise BadInput(_unknown(path))
    try:
        tracking = _read(provider, path, [meta] if meta else _companions(path, provider))
    except MemoryError as error:
        raise BadInput(f"{path} does not fit in memory. Free some, or pass less play.") from error
    if not len(tracking):
        raise BadInput(f"{path} holds no frame of play. Check that it is whole.")
    return turned(_tidied(tracking))


def _unknown(path: Path) -> str:
    if any(_begins(path, mark) for _, *marks in _SIGNATURES.values() for mark in marks):
        return f"{path} is a match's second file. Pass the other one, or the folder of both."
    return (
        f"{path} is in no tracking format that linkd knows. Pass the file of frames, as UTF-8, "
        f"or name its format with --provider: {', '.join(_SIGNATURES)}."
    )


def _read(provider: str, path: Path, companions: list[Path]) -> Tracking:
    if provider == "trace":
        return read_trace(path)
    if provider == "robocup":
        return read_robocup(path, *companions)
    # pyarrow and kloppy are slow to import, and most files need at most one of them.
    if provider == "databallpy":
        from linkd.football.readers.databallpy import read_databallpy

        return read_databallpy(path)
    if not companions:
        other = "away team's file" if provider == "metrica-csv" else "metadata file"
        raise BadInput(f"{path} is {provider} data. Name its {other} with --meta.")
    if provider == "metrica-csv":
        return read_metrica_csv(path, *companions)
    from linkd.football.readers.providers import read_provider

    return read_provider(provider, path, *companions)


def _begins(path: Path, signature: bytes) -> bool:
    head = read_bytes(path, _HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    return bool(re.search(signature, head, re.IGNORECASE))


def _provider(path: Path) -> str | None:
    return next((name for name, marks in _SIGNATURES.items() if _begins(path, marks[0])), None)


def _readable_files(folder: Path) -> list[Path]:
    files = []
    for path in sorted(filter(Path.is_file, folder.iterdir()))[:_MAX_NEIGHBOURS]:
        with suppress(BadInput):
            read_bytes(path, _HEAD_BYTES)
            files.append(path)
    return files


def _frames_in(folder: Path) -> Path:
    if (saved_game := folder / "tracking_data.parquet").is_file():
        return saved_game
    found = [path for path in _readable_files(folder) if _provider(path)]
    if len(found) != 1:
        raise BadInput(f"{folder} holds {len(found)} files of tracking frames. Name one file.")
    return found[0]


def _companions(path: Path, provider: str) -> list[Path]:
    """Return the files that go with `path`, of those about which its folder leaves no doubt."""
    frames, *signatures = _SIGNATURES[provider]
    companions = []
    for signature in signatures:
        others = [other for other in _readable_files(path.parent) if other.name != path.name]
        found = [other for other in others if _begins(other, signature)]
        if len(found) > 1 or any(_begins(other, frames) for other in others):
            found = [other for other in found if _stem(other) == _stem(path)]
        companions += found if len(found) == 1 else []
    return companions


def _stem(path: Path) -> str:
    return path.name.split(".")[0]


def _tidied(tracking: Tracking) -> Tracking:
    """Refuse frames out of order, drop impossible positions, and make names one printable line."""
    step = np.diff(tracking.period)
    if (step < 0).any() or (np.diff(tracking.clock)[step == 0] < 0).any():
        raise BadInput("The frames are not in the order of play. Sort them by period and time.")
    home, away = map(_printable, tracking.teams)
    return replace(
        tracking,
        teams=(home or "Home", away or "Away"),
        players=tuple(replace(who, name=_printable(who.name)) for who in tracking.players),
        ball=_on_the_map(tracking.ball),
        positions=_on_the_map(tracking.positions),
    )


def _on_the_map(points: Floats) -> Floats:
    near = (np.abs(points[..., :2]) < _OFF_THE_MAP_M).all(axis=-1, keepdims=True)
    return np.where(near, points, np.nan)


def _printable(name: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", name).split())[:_MAX_NAME]
