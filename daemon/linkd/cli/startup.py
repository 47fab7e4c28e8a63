"""Loads the linker quickly, by means that suit only a process which linkd has to itself."""

import gc
import os
import sys
from importlib import import_module

_LINKER = "linkd.linking.linker"


def import_linker() -> None:
    if _LINKER in sys.modules:
        return
    # The matrices are small, and on a busy machine more threads take five times as long.
    # In training, they would also change the order of sums, and so the model.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        import_module(_LINKER)
    finally:
        # Looking through these modules' objects would stall every thread for 0.1 s at a time.
        gc.freeze()
        gc.enable()
