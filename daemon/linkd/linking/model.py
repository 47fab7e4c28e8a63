"""Everything learned, and its files: arrays and LightGBM's text, never a pickle."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from lightgbm import Booster

from linkd.errors import LinkdError
from linkd.linking.arrays import Array
from linkd.linking.linear import Linear
from linkd.linking.phrase import Readers

_ARRAYS, _TREES = "readers.npz", "ranker.txt"


class ModelsMissing(LinkdError):
    code = "models_missing"


@dataclass(frozen=True, slots=True)
class Model:
    readers: Readers
    shortlist: Array  # the weights of the linear score
    context: Array  # the same, of that score and the neighbours' outline
    ranker: Booster
    calibration: Array  # slope and intercept, on log-odds

    def to_disk(self, folder: Path) -> None:
        arrays = {name: getattr(self, name) for name in ("shortlist", "context", "calibration")}
        for field in fields(Readers):
            reader = getattr(self.readers, field.name)
            arrays[f"{field.name}_cues"] = np.frombuffer(
                "\n".join(reader.columns).encode(), np.uint8
            )
            arrays[f"{field.name}_weights"] = reader.weights.astype(np.float16)
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / _ARRAYS, **arrays)
        (folder / _TREES).write_bytes(self.ranker.model_to_string().encode())

    @classmethod
    def from_disk(cls, folder: Path) -> Self:
        try:
            trees = (folder / _TREES).read_text(encoding="utf-8")
            with np.load(folder / _ARRAYS) as file:
                arrays = dict(file)
        except OSError as error:
            raise ModelsMissing(
                f"The models in {folder} cannot be read ({error.strerror}). Install linkd again."
            ) from error
        readers = (
            Linear(
                arrays[f"{f.name}_cues"].tobytes().decode().split("\n"), arrays[f"{f.name}_weights"]
            )
            for f in fields(Readers)
        )
        return cls(
            Readers(*readers),
            arrays["shortlist"],
            arrays["context"],
            Booster(model_str=trees),
            arrays["calibration"],
        )
