"""A report with its mentions found and roughly placed, ready for any phrase to be ranked."""

from linkd.errors import BadInput
from linkd.linking.arrays import Array
from linkd.linking.context import Context
from linkd.linking.cues import word_cues
from linkd.linking.detect import find_mentions
from linkd.linking.features import Shortlist, describe
from linkd.linking.phrase import Readers, read_phrase
from linkd.linking.report import Report
from linkd.linking.shortlist import Field, score_field

# The longest text accepted has about 2,000 at the density of a real report.
MOST_MENTIONS = 3000


class Reading:
    """Every phrase has the same neighbours, the mentions found, so selecting and hovering agree."""

    def __init__(self, report: Report, readers: Readers, weights: Array) -> None:
        self.report, self._readers, self._weights = report, readers, weights
        self.mentions = find_mentions(report, readers.words.logits(word_cues(report)))
        if len(self.mentions) > MOST_MENTIONS:
            raise BadInput(
                f"The text has over {MOST_MENTIONS:,} phrases to link. Split it into parts."
            )
        phrases = [read_phrase(report, mention.span, readers) for mention in self.mentions]
        self._fields = {phrase.span: score_field(phrase, weights) for phrase in phrases}
        self._anchors = [field.anchor for field in self._fields.values()]

    def field(self, span: range) -> Field:
        return self._fields.get(span) or score_field(
            read_phrase(self.report, span, self._readers), self._weights
        )

    def context(self, field: Field) -> Context:
        return Context(field.phrase, self._anchors)

    def shortlist(self, span: range, context_weights: Array) -> Shortlist:
        field = self.field(span)
        return describe(field, self.context(field), context_weights)

    def intended(self, start: int, end: int) -> range:
        """Return the words that a selection means: a lone word stands for its mention."""
        span = self.report.words.covering(start, end)
        if len(span) == 1:
            return next((m.span for m in self.mentions if span.start in m.span), span)
        return span
