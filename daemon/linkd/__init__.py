"""Links the phrases of a cricket report to the balls that they describe.

    import linkd

    match = linkd.find_match(text)
    for link in linkd.annotate(match, text):
        print(text[link.start : link.end], link.best.label, link.best.balls)

Nothing heavy is imported until one of these functions is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from linkd.errors import LinkdError

if TYPE_CHECKING:
    from linkd.api.functions import annotate, find_match, get_match, link, read_report

__all__ = ["LinkdError", "annotate", "find_match", "get_match", "link", "read_report"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'linkd' has no attribute {name!r}")
    return getattr(import_module("linkd.api.functions"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
