"""What can go wrong in storing and fetching matches."""

from linkd.errors import LinkdError


class UnknownMatch(LinkdError):
    """A match that is not stored and cannot be fetched."""

    code = "unknown_match"


class SourceError(LinkdError):
    """A source that cannot be reached, or whose reply cannot be used."""

    code = "source_failed"


class NotServed(SourceError):
    """A source that says it has no such thing."""


class Refused(SourceError):
    """A source that will not serve linkd."""

    code = "source_refused"


class StoreError(LinkdError):
    """A store that cannot be read or written."""

    code = "store_failed"
