"""What popups draw: a sheet of the match, sent once, and a card for each link.

All figures and wording are made here, so that the extension needs to know no cricket.
extension/types.d.ts describes both shapes.
"""

from linkd.web.cards.card import link_card
from linkd.web.cards.sheet import match_sheet

__all__ = ["link_card", "match_sheet"]
