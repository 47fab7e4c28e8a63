"""A linked report as one page that needs no daemon, no extension and no network."""

import base64
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from string import Template
from typing import Any

from linkd import bundled
from linkd.cricket.match import Match
from linkd.web import cards

_ENTRY = "pages/export.js"
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)";', re.MULTILINE)


def page(match: Match, text: str, links: Sequence[Mapping[str, Any]]) -> str:
    """`links` are as /v1/annotate gives them."""
    modules: dict[str, str] = {}
    _gather(_ENTRY, modules)
    import_map = json.dumps({"imports": modules})
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    stylesheet = _data_url("text/css", _read("popup/card.css"))
    content = {
        "text": text,
        "sheet": cards.match_sheet(match),
        "links": links,
        "stylesheet": stylesheet,
    }
    # With no "<" in it, nothing in the data can end its element.
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    page_styles = _data_url("text/css", _read("pages/pages.css") + _read("highlights.css"))
    resources = (
        f'<link rel="stylesheet" href="{page_styles}">',
        f'<script type="application/json" id="linkd-card-data">{data}</script>',
        f'<script type="importmap">{import_map}</script>',
        f'<script type="module" src="{modules[_ENTRY]}"></script>',
    )
    return Template(_read("pages/export.html")).substitute(
        policy=f"default-src 'none'; script-src data: 'sha256-{digest}'; style-src data:",
        title=html.escape(match.title),
        resources="\n    ".join(resources),
        # For readers without scripts. The page's script sets the text again.
        paragraphs="".join(f"<p>{html.escape(part)}</p>" for part in re.split(r"\n\s*\n", text)),
    )


def _gather(name: str, modules: dict[str, str]) -> None:
    """Add a module and all that it imports. A data URL has no folder, so imports go by name."""
    if name in modules:
        return
    modules[name] = ""

    def by_name(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        _gather(imported, modules)
        return f'{found[1]}"{imported}";'

    modules[name] = _data_url("text/javascript", _IMPORT.sub(by_name, _read(name)))


def _read(name: str) -> str:
    return (bundled.EXTENSION / name).read_text(encoding="utf-8")


def _data_url(media_type: str, content: str) -> str:
    return f"data:{media_type};charset=utf-8;base64,{base64.b64encode(content.encode()).decode()}"
