"""Everything learned, and its file: named arrays, never a pickle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np

from linkd.errors import LinkdError
from linkd.linking.arrays import Array
from linkd.linking.classifier import Classifier
from linkd.linking.phrase import Readers
from linkd.linking.ranker import Ranker
from linkd.linking.shortlist import Weights
from linkd.saving import replace_files

FILE = "linker.npz"


class ModelsMissing(LinkdError):
    code = "models_missing"


@dataclass(frozen=True, slots=True)
class Model:
    readers: Readers
    shortlist: Weights
    ranker: Ranker
    subclasses: Classifier  # corrects the phrase's sub-class by what the chosen balls are

    def to_disk(self, folder: Path) -> None:
        packed = BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **dict(_arrays(self, "model")))
        replace_files(folder, {FILE: packed.getvalue()})

    @classmethod
    def from_disk(cls, folder: Path) -> Self:
        try:
            with (folder / FILE).open("rb") as file, np.load(file) as arrays:
                model: Self = _rebuilt(cls, "model", arrays)
        except (OSError, KeyError, ValueError, BadZipFile) as error:
            raise ModelsMissing(
                f"{folder / FILE} is missing or damaged. Install linkd again."
            ) from error
        return model


def _arrays(part: Any, name: str) -> Iterator[tuple[str, Array]]:
    if isinstance(part, Classifier):
        yield f"{name}.cues", np.frombuffer("\n".join(part.rows).encode(), np.uint8)
        yield f"{name}.weights", part.weights.astype(np.float16)
        yield f"{name}.output", part.output
    elif is_dataclass(part):
        for field in fields(part):
            yield from _arrays(getattr(part, field.name), f"{name}.{field.name}")
    else:
        yield name, part


def _rebuilt(kind: Any, name: str, arrays: Mapping[str, Array]) -> Any:
    if name in arrays:
        return arrays[name]
    if kind is Classifier:
        cues = arrays[f"{name}.cues"].tobytes().decode().split("\n")
        return Classifier(cues, arrays[f"{name}.weights"], arrays[f"{name}.output"])
    if not is_dataclass(kind):
        raise KeyError(name)
    parts = (_rebuilt(field.type, f"{name}.{field.name}", arrays) for field in fields(kind))
    return kind(*parts)  # type: ignore[operator]
