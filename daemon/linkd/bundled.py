"""Folders that lie at the top of a checkout and inside the package in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "extension").is_dir() else _PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
MODELS = _ROOT / "models"
