"""A report from a file: plain text, or a page saved from a browser."""

import os
from pathlib import Path

from linkd.api.limits import TooLong, check_text
from linkd.api.saved_page import report_in
from linkd.errors import BadInput

PAGE_SUFFIXES = (".html", ".htm")
SUFFIXES = (".txt", ".md", *PAGE_SUFFIXES)

# A saved page is mostly scripts.
MAX_FILE_BYTES = 10 * 2**20

_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def read_report(path: str | os.PathLike[str]) -> str:
    """Return the report in a UTF-8 text file or a saved web page, with "\\n" for line ends."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the file: {error.strerror}. Check its path.") from error
    if len(raw) > MAX_FILE_BYTES:
        raise TooLong(f"The file is over {MAX_FILE_BYTES // 2**20} MiB. Give one report a file.")
    if raw.startswith(_DOCUMENT_SIGNATURES):
        raise BadInput("The file is a PDF or an office document. Save it as plain text.")
    try:
        text = raw.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise BadInput("The file is not UTF-8 text. Save it with the encoding UTF-8.") from error
    if "\0" in text:
        raise BadInput("The file has NUL characters. Save it as plain text in UTF-8.")
    if path.suffix.lower() in PAGE_SUFFIXES:
        text = report_in(text)
    if not text.strip():
        raise BadInput("The file has no text. Paste the report into it.")
    check_text(text)
    return text
