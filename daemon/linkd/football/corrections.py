"""Labels that a viewer has put right, kept as JSON lines for the next training.

Each holds the positions that it is about, so it outlives the recording and any change of features.
"""

import errno
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from linkd.errors import LinkdError
from linkd.football.tracking import Pitch, Player, Tracking

# Longer than any feature looks back.
_CLIP_S = 2.0


class Clip(msgspec.Struct, frozen=True):
    """The last seconds up to a frame. What was not seen is null."""

    pitch: Pitch
    teams: list[int]
    clock: list[float]
    ball: list[list[float | None]]
    positions: list[list[list[float | None]]]
    angles: list[list[float | None]] | None

    @classmethod
    def until(cls, tracking: Tracking, frame: int) -> "Clip":
        frames = slice(tracking.after(frame, -_CLIP_S), frame + 1)
        angles = None if tracking.angles is None else tracking.angles[frames].tolist()
        return cls(
            tracking.pitch,
            tracking.team_of.tolist(),
            tracking.time[frames].tolist(),
            tracking.ball[frames].astype(float).round(2).tolist(),
            tracking.positions[frames].astype(float).round(2).tolist(),
            angles,
        )

    def tracking(self) -> Tracking:
        return Tracking(
            teams=("Home", "Away"),
            players=tuple(map(Player, self.teams)),
            period=np.ones(len(self.clock), dtype=int),
            clock=np.array(self.clock),
            ball=np.array(self.ball, dtype=float),
            positions=np.array(self.positions, dtype=float),
            pitch=self.pitch,
            angles=None if self.angles is None else np.array(self.angles, dtype=float),
        )


class _Correction(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    version: Literal[1] = 1
    moment: str  # a later correction of the same moment replaces this one


class RoleCorrection(_Correction, frozen=True, tag="role"):
    positions: list[tuple[float, float]]
    roles: list[str]


class ReceiverCorrection(_Correction, frozen=True, tag="receiver"):
    clip: Clip
    kicker: int
    flight_frames: int  # from the kick to the clip's last frame
    receiver: int  # NOBODY for a shot or a clearance


class TrapCorrection(_Correction, frozen=True, tag="trap"):
    clip: Clip
    team: int
    is_trap: bool


Correction = RoleCorrection | ReceiverCorrection | TrapCorrection


def add_correction(path: Path, correction: Correction) -> None:
    """Append a whole line or, if the disk fills, nothing."""
    line = msgspec.json.encode(correction) + b"\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            size = file.tell()
            file.seek(max(size - 1, 0))
            if file.read(1) not in b"\n":  # an editor has left the last line open
                line = b"\n" + line
            if file.write(line) != len(line):
                file.truncate(size)
                raise OSError(errno.ENOSPC, "the disk is full")
    except OSError as error:
        raise LinkdError(
            f"Cannot write to {path}: {error.strerror}. Put that right, or set LINKD_HOME."
        ) from error


def read_corrections(path: Path) -> list[Correction]:
    """Return the latest correction of each moment."""
    try:
        lines = path.read_text("utf-8-sig").split("\n") if path.exists() else []
    except (OSError, UnicodeDecodeError) as error:
        raise LinkdError(f"Cannot read {path} ({error}). Repair it, or move it away.") from error
    latest: dict[tuple[type, str], Correction] = {}
    decoder: msgspec.json.Decoder[Correction] = msgspec.json.Decoder(Correction)
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            correction = decoder.decode(line)
        except msgspec.DecodeError as error:
            raise LinkdError(
                f"{path}, line {number}, is damaged or from a newer release ({error}). "
                "Remove that line, or upgrade linkd."
            ) from error
        latest[type(correction), correction.moment] = correction
    return list(latest.values())
