"""Commentary in a CSV of `innings,ball,text`, joined to a match's facts."""

import csv
import io
from collections import Counter

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from linkd.cricket.match import Match


def with_commentary(match: Match, raw: bytes) -> Match:
    texts, seen = {}, Counter[str]()
    for row in csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))):
        label = f"{row['innings']}:{row['ball']}"
        texts[f"{label}.{seen[label]}"] = " ".join(LexborHTMLParser(row["text"]).text().split())
        seen[label] += 1
    return replace(
        match,
        innings=tuple(
            replace(i, deliveries=tuple(replace(d, text=texts.get(d.id, "")) for d in i.deliveries))
            for i in match.innings
        ),
    )
