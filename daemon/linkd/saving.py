"""Writing files so that a full disk or a crash leaves the earlier ones whole."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write every file before replacing any."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        for name, content in contents.items():
            with Path(scratch, name).open("wb") as draft:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
        for name in contents:
            Path(scratch, name).replace(folder / name)
