"""A game saved by DataBallPy: a folder of Parquet tables."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
from pyarrow import parquet

from linkd.errors import BadInput
from linkd.football.readers.clock import match_clock
from linkd.football.readers.text import read_json
from linkd.football.tracking import Floats, Pitch, Player, Tracking

_SIDES = ("home", "away")
_FRAMES_PER_S = 10
# A match of positions has a tenth as many.
_MAX_CELLS = 100_000_000


def read_databallpy(path: Path) -> Tracking:
    """Read tracking_data.parquet, with the metadata and the squads that lie beside it."""
    try:
        return _read(path)
    except (OSError, LookupError, TypeError, ValueError, pyarrow.ArrowException) as error:
        raise BadInput(
            f"Cannot read {path} as a DataBallPy game ({str(error)[:200]}). "
            "Keep metadata.json and both players tables beside it."
        ) from error


def read_rows(path: Path) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = _table(path).to_pylist()
    return rows


def _table(path: Path) -> Any:
    file: Any = parquet.ParquetFile(path)  # type: ignore[no-untyped-call, unused-ignore]
    with file:
        if file.metadata.num_rows * file.metadata.num_columns > _MAX_CELLS:
            raise BadInput(f"{path} has over {_MAX_CELLS:,} values. Pass one match at a time.")
        return file.read()


def _read(path: Path) -> Tracking:
    metadata = read_json(path.with_name("metadata.json"))
    rate = metadata["tracking_data_frame_rate"]
    table = _table(path)
    periods = table["period_id"].to_numpy()
    kept = np.flatnonzero((periods >= 1) & (periods <= 4))[:: max(1, int(rate // _FRAMES_PER_S))]
    table, period = table.take(kept), periods[kept].astype(int)

    def track(name: str, axes: str) -> Floats:
        columns = [table[f"{name}_{axis}"].to_numpy() for axis in axes]
        return np.stack(columns, axis=1).astype(np.float32)

    players, tracks = [], []
    for team, side in enumerate(_SIDES):
        for row in read_rows(path.with_name(f"{side}_players.parquet")):
            key = f"{side}_{row['shirt_num']}"
            if f"{key}_x" in table.column_names:
                name = "" if row["full_name"] == key else str(row["full_name"])
                players.append(Player(team, int(row["shirt_num"]), name))
                tracks.append(track(key, "xy"))
    frame = table["frame"].to_numpy()
    return Tracking(
        teams=(str(metadata["home_team_name"]), str(metadata["away_team_name"])),
        players=tuple(players),
        period=period,
        clock=match_clock(period, (frame - frame[np.searchsorted(period, period)]) / rate),
        ball=track("ball", "xyz"),
        positions=np.stack(tracks, axis=1),
        pitch=Pitch(*map(float, metadata["pitch_dimensions"])),
        dead=np.array(table["ball_status"].to_pylist()) == "dead",
    )
