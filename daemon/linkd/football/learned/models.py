"""The trained models, and the folder of text files that holds them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from lightgbm import Booster
from lightgbm.basic import LightGBMError

from linkd import bundled
from linkd.errors import LinkdError
from linkd.football.learned.roles import RoleModel
from linkd.football.learned.trap import TrapModel
from linkd.saving import replace_files

SHIPPED = bundled.MODELS / "football"
INDEX = "models.json"

_POSITION, _FLIGHT = "receiver-position.txt", "receiver-flight.txt"


class _Index(msgspec.Struct):
    version: Literal[1]
    roles: RoleModel
    trap: TrapModel


@dataclass(frozen=True, slots=True)
class Models:
    by_position: Booster
    by_flight: Booster
    roles: RoleModel
    trap: TrapModel

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "Models":
        try:
            index = msgspec.json.decode((folder / INDEX).read_bytes(), type=_Index)
            trees = [_read_trees(folder / name) for name in (_POSITION, _FLIGHT)]
        except (OSError, ValueError, msgspec.DecodeError, LightGBMError) as error:
            raise LinkdError(
                f"Cannot read the football models in {folder} ({error}). They are damaged or from "
                "a newer release. Run `linkd football train` again, or move that folder away."
            ) from error
        return cls(trees[0], trees[1], index.roles, index.trap)

    def save(self, folder: Path) -> None:
        index = msgspec.json.format(msgspec.json.encode(_Index(1, self.roles, self.trap)), indent=0)
        texts = {
            _POSITION: self.by_position.model_to_string(),
            _FLIGHT: self.by_flight.model_to_string(),
            INDEX: index.decode() + "\n",
        }
        try:
            replace_files(folder, {name: text.encode() for name, text in texts.items()})
        except OSError as error:
            raise LinkdError(f"Cannot write to {folder}: {error.strerror}. Pass --out.") from error


def _read_trees(path: Path) -> Booster:
    text = path.read_text()
    # LightGBM would abort the process.
    if "end of trees" not in text:
        raise ValueError(f"{path.name} is cut short")
    return Booster(model_str=text)
