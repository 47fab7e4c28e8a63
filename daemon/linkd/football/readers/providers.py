"""The commercial providers' formats, through kloppy."""

import html
import io
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from kloppy import metrica, secondspectrum, skillcorner, sportec, tracab

from linkd.errors import BadInput
from linkd.football.readers.clock import match_clock
from linkd.football.readers.text import MAX_BYTES, check_size, is_gzip, read_bytes, tidy_lines
from linkd.football.tracking import AWAY, HOME, Floats, Pitch, Player, Tracking

# Every other frame of 25 a second is plenty, and halves the time and the memory.
_HALF = {"sample_rate": 1 / 2}
_LOADERS: dict[str, tuple[Any, dict[str, Any]]] = {
    "skillcorner": (skillcorner.load, {"coordinates": "skillcorner"}),
    "metrica": (metrica.load_tracking_epts, _HALF),
    "tracab": (tracab.load, {"coordinates": "tracab", **_HALF}),
    "secondspectrum": (secondspectrum.load, {"coordinates": "secondspectrum", **_HALF}),
    "sportec": (sportec.load_tracking, {"coordinates": "sportec", **_HALF}),
}
# The others have no such signal, or one that only means "nobody is on the ball".
_SIGNAL_DEAD_BALLS = ("tracab", "secondspectrum", "sportec")
# For each team: places for players whom the tracker sees and cannot name.
_SPARE_PLACES = 8
_PLACEHOLDER = re.compile(r"home|away|none|(?:player|track)[ _]?\d+", re.IGNORECASE)


def read_provider(provider: str, path: Path, metadata: Path, *squads: Path) -> Tracking:
    """Read frames and their metadata, which Second Spectrum may spread over two files."""
    load, options = _LOADERS[provider]
    for each in (metadata, path, *squads):
        check_size(each)
    try:
        with ExitStack() as stack:
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(redirect_stdout(io.StringIO()))
            # Sportec's frames are XML, which kloppy streams however it was saved.
            frames = _source(path) if provider == "sportec" else tidy_lines(path)
            first, *others = (stack.enter_context(_source(each)) for each in (metadata, *squads))
            dataset = load(first, stack.enter_context(frames), *others, **options)
        return _convert(dataset, signals_dead=provider in _SIGNAL_DEAD_BALLS)
    except (MemoryError, BadInput):
        raise
    except Exception as error:  # kloppy lets through whatever its parsers raise
        raise BadInput(
            f"Cannot read {path} with {metadata} as {provider} data "
            f"({type(error).__name__}: {str(error)[:200]}). Check that both are of one match and "
            "exactly as the provider delivered them, or pass --provider."
        ) from error


def _source(path: Path) -> BinaryIO:
    """kloppy would copy a named file to the temporary folder, and fails on an open gzip file."""
    return io.BytesIO(read_bytes(path, MAX_BYTES)) if is_gzip(path) else path.open("rb")


def _convert(dataset: Any, *, signals_dead: bool) -> Tracking:
    metadata = dataset.metadata
    frames = [frame for frame in dataset.frames if frame.period and 1 <= frame.period.id <= 4]
    players, positions = _players(metadata.teams, frames)
    ball = np.full((len(frames), 3), np.nan, dtype=np.float32)
    for row, frame in zip(ball, frames, strict=True):
        if point := frame.ball_coordinates:
            row[:] = point.x, point.y, getattr(point, "z", None)

    size = metadata.pitch_dimensions
    pitch = Pitch(float(size.pitch_length or 105), float(size.pitch_width or 68))
    low = np.array([size.x_dim.min, size.y_dim.min])
    high = np.array([size.x_dim.max, size.y_dim.max])
    scale = np.array([pitch.length, pitch.width]) / (high - low)
    if metadata.coordinate_system.vertical_orientation.value == "top-to-bottom":
        scale[1] *= -1
    for points in (positions, ball[:, :2]):
        points -= (low + high) / 2
        points *= scale
    if size.unit.value == "cm":
        ball[:, 2] /= 100

    period = np.array([frame.period.id for frame in frames], dtype=int)
    seconds = np.array([frame.timestamp.total_seconds() for frame in frames])
    dead = np.array([bool(f.ball_state) and f.ball_state.value == "dead" for f in frames])
    return Tracking(
        teams=(_written(metadata.teams[HOME].name), _written(metadata.teams[AWAY].name)),
        players=players,
        period=period,
        clock=match_clock(period, seconds),
        ball=ball,
        positions=positions,
        pitch=pitch,
        dead=dead if signals_dead else None,
    )


def _players(teams: Sequence[Any], frames: Sequence[Any]) -> tuple[tuple[Player, ...], Floats]:
    """Give each listed player a place, and lend spare ones to the tracker's nameless tracks."""
    players: list[Player] = []
    places: dict[str, int] = {}
    surnames = Counter(player.last_name for team in teams for player in team.players)
    for side, team in enumerate(teams):
        for player in team.players:
            places[player.player_id] = len(players)
            players.append(Player(side, _number(player), _name(player, surnames)))
    spares = [range(len(players) + side, len(players) + 2 * _SPARE_PLACES, 2) for side in (0, 1)]
    players += [Player(side, identified=False) for side in (HOME, AWAY)] * _SPARE_PLACES

    positions = np.full((len(frames), len(players), 2), np.nan, dtype=np.float32)
    holders: dict[int, tuple[int, str]] = {}  # by spare place: its last frame, and its track
    for index, frame in enumerate(frames):
        for player, data in frame.players_data.items():
            track = player.player_id
            place = places.get(track)
            if place is None or (place in holders and holders[place][1] != track):
                own = spares[HOME if player.team == teams[HOME] else AWAY]
                place = places[track] = min(own, key=lambda spare: holders.get(spare, (-1, "")))
            if not players[place].identified:
                holders[place] = index, track
            if data.coordinates:
                positions[index, place] = data.coordinates.x, data.coordinates.y
    return tuple(players), positions


def _number(player: Any) -> int | None:
    return int(player.jersey_no) if str(player.jersey_no).isdigit() else None


def _name(player: Any, surnames: Counter[str]) -> str:
    """Return the surname, or the full name where anyone in either squad shares it."""
    if player.last_name and surnames[player.last_name] == 1:
        return _written(player.last_name)
    return _written(player.name or f"{player.first_name or ''} {player.last_name or ''}".strip())


def _written(name: object) -> str:
    """Tracab escapes accents twice, and anonymised files hold placeholders instead of names."""
    return "" if _PLACEHOLDER.fullmatch(str(name)) else html.unescape(str(name))
