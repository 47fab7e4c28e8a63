/** Text as the daemon reads it, and where in the page each character of it lies. */

/**
 * Characters that stand unchanged in the text, from `offset` of a node and `start` of the text.
 * @typedef {{node: Text, offset: number, start: number, length: number}} Piece
 */

const WORDS = /[^ \t\r\n\f]+(?: [^ \t\r\n\f]+)*/g;

/** The text of one block of the page, with white space collapsed as it is on screen. */
export class Paragraph {
  text = "";
  /** @type {Piece[]} */
  pieces = [];
  /** How many characters are inside the page's own links. */
  linked = 0;
  #spaceDue = false;

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Text} node */
  add(node) {
    let end = 0;
    for (const { 0: words, index: offset } of node.data.matchAll(WORDS)) {
      if (this.text && (this.#spaceDue || offset > 0)) this.text += " ";
      this.pieces.push({ node, offset, start: this.text.length, length: words.length });
      this.text += words;
      this.#spaceDue = false;
      end = offset + words.length;
    }
    if (end < node.length) this.addSpace();
  }

  addSpace() {
    this.#spaceDue = true;
  }
}

export class Passage {
  text = "";
  /** @type {Piece[]} */
  #pieces = [];

  /** @param {Pick<Paragraph, "text" | "pieces">[]} paragraphs */
  constructor(paragraphs) {
    for (const { text, pieces } of paragraphs) {
      if (this.text) this.text += "\n\n";
      const shift = this.text.length;
      for (const piece of pieces) this.#pieces.push({ ...piece, start: piece.start + shift });
      this.text += text;
    }
  }

  /** @param {Span} span */
  rangeOf({ start, end }) {
    const range = new Range();
    const first = this.#pieces.find((piece) => piece.start + piece.length > start);
    const last = this.#pieces.findLast((piece) => piece.start < end);
    if (first && last) {
      range.setStart(first.node, offsetIn(first, start));
      range.setEnd(last.node, offsetIn(last, end));
    }
    return range;
  }

  /**
   * @param {Range} range
   * @returns {Span | null} The part of the text that the range covers, if any.
   */
  spanOf(range) {
    const covered = this.#pieces.flatMap(({ node, offset, start, length }) => {
      if (!range.intersectsNode(node)) return [];
      const from = node === range.startContainer ? Math.max(range.startOffset - offset, 0) : 0;
      const to = node === range.endContainer ? Math.min(range.endOffset - offset, length) : length;
      return from < to ? [start + from, start + to] : [];
    });
    const [start, end] = [covered[0], covered.at(-1)];
    return start === undefined || end === undefined ? null : { start, end };
  }
}

/**
 * The page may have shortened the node since it was read.
 * @param {Piece} piece
 * @param {number} position
 */
function offsetIn({ node, offset, start, length }, position) {
  return Math.min(offset + Math.min(Math.max(position - start, 0), length), node.length);
}
