"""The errors that users see. Each package derives its own from these."""

from typing import Self


class LinkdError(Exception):
    """A failure whose message says what to do next."""

    code = "error"

    def afresh(self) -> Self:
        """A copy to keep or raise again, without the traceback and all that it holds alive."""
        return type(self)(*self.args)


class BadInput(LinkdError):
    """A file, a request or an argument that cannot be used as it is."""

    code = "bad_input"
