"""The errors that users see. Each package derives its own from these."""


class LinkdError(Exception):
    """A failure whose message says what to do next."""

    code = "error"


class BadInput(LinkdError):
    """A file, a request or an argument that cannot be used as it is."""

    code = "bad_input"
