"""Invented pages around the demo's report, and scripts that look at any page as a reader would."""

from html import escape

from linkd import demo

MATCH_ID = "9000001"
CRICINFO = "https://www.espncricinfo.com/series/lantern-cup-9000000/falcons-vs-mariners-9000001"
REPORT_URL = f"{CRICINFO}/match-report"
UNDATED_URL = "https://www.wisden.com/cricket-news/mariners-win-the-cup"
GUARDIAN_URL = "https://www.theguardian.com/sport/2026/aug/22/falcons-mariners-match-report"
HEADLINE, *PARAGRAPHS = demo.report().strip().split("\n\n")

# Phrases that any sound model links, and words from the commentary of what they mean.
DISMISSAL, DISMISSAL_SAYS = "Ashgrove was stumped for 30", "Ashgrove st "
INNINGS, INNINGS_SAYS = "78 off 47 balls", "78 off 47"

UNDERLINED = "[...(CSS.highlights.get('linkd') ?? [])].map(String)"
FIND = """(phrase) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, start = node.data.indexOf(phrase);
    if (start < 0 || !node.parentElement.checkVisibility()) continue;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + phrase.length);
    const { top, bottom } = range.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollBy(0, top - innerHeight / 4);
    return [...range.getClientRects()].map((line) => line.toJSON());
  }
  throw new Error(`The page does not say "${phrase}".`);
}"""


def as_html(paragraphs):
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)


def published(day):
    return f'<meta property="article:published_time" content="{day}T21:00:00Z">'


def report_page(body=None, *, headline=HEADLINE, head="", after=""):
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
    <title>{escape(headline)}</title>
    <style>body {{ font: 18px/1.6 serif; margin: 0 }} main {{ max-width: 680px; margin: auto }}
    </style>
    {head}
    <nav><a href="/">Home</a> <a href="/scores">Scores</a></nav>
    <main><h1>{escape(headline)}</h1>
    <div id="story">{as_html(PARAGRAPHS) if body is None else body}</div>{after}</main></html>"""
