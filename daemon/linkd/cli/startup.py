"""Loads the linker quickly, by means that suit only a process which linkd has to itself."""

import gc
import os
import sys
from importlib import import_module

from linkd.errors import LinkdError


def import_linker() -> None:
    # The matrices are small, and on a busy machine more threads take five times as long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if "lightgbm" in sys.modules:
        return
    gc.disable()
    try:
        _import_lightgbm_alone()
        import_module("linkd.linking.linker")
    finally:
        # Looking through these modules' objects would stall every thread for 0.1 s at a time.
        gc.freeze()
        gc.enable()


def _import_lightgbm_alone() -> None:
    """LightGBM imports scikit-learn if it can, which doubles the start-up and is not used."""
    hide = "sklearn" not in sys.modules
    if hide:
        sys.modules["sklearn"] = None  # type: ignore[assignment]
    try:
        import_module("lightgbm")
    except OSError as error:
        raise LinkdError(
            f"LightGBM cannot load: {error}\n"
            "Install OpenMP: `apt install libgomp1`, or `brew install libomp` on macOS."
        ) from error
    finally:
        if hide:
            del sys.modules["sklearn"]
