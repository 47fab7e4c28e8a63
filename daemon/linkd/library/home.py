"""Where linkd keeps what it stores."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder for the user's data. It may not exist yet."""
    chosen = os.environ.get("LINKD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("linkd", appauthor=False)
