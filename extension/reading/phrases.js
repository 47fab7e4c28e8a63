/** A report's linked phrases, underlined as CSS highlights so that the page is not touched. */

/** @import { Passage } from "./passage.js" */
/** @typedef {{passage: Passage, link: Link, range: Range, selected?: boolean}} Phrase */

// Pixels above and below a line of text that still count as pointing at it.
const REACH_PX = 2;
// Characters before a phrase that find it again in a report that has changed.
const CONTEXT = 32;

export class Phrases {
  /** @type {Phrase[]} In reading order. Firefox does not let content scripts read a Highlight. */
  all = [];
  #underlined = true;

  /** @param {boolean} underlined */
  set underlined(underlined) {
    this.#underlined = underlined;
    this.#paint();
  }

  /**
   * Take a new annotation, and keep the phrases that the reader selected.
   * @param {Passage} passage What was annotated.
   * @param {Link[]} links
   * @param {Passage} current What the page shows now.
   */
  replace(passage, links, current = passage) {
    const selected = this.all.flatMap((old) => (old.selected ? moved(old, current) : []));
    this.all = links.flatMap((link) => moved({ passage, link }, current));
    for (const phrase of selected) this.put(phrase);
    this.#paint();
  }

  /**
   * The page has drawn the same text again, in new nodes.
   * @param {Passage} passage
   */
  reanchor(passage) {
    for (const phrase of this.all) {
      if (phrase.passage.text === passage.text) {
        Object.assign(phrase, { passage, range: passage.rangeOf(phrase.link) });
      }
    }
    this.#paint();
  }

  /**
   * Put a phrase in place of any with the same words, or a correction in place of all that it
   * touches, as the daemon will next time. One with no balls only removes.
   * @param {Phrase} phrase
   */
  put(phrase) {
    const { start, end, corrected } = phrase.link;
    /** @param {Span} other */
    const givesWay = (other) =>
      corrected
        ? other.start < end && other.end > start
        : other.start === start && other.end === end;
    this.all = this.all.filter(
      ({ passage, link }) => !(givesWay(link) && passage.text === phrase.passage.text),
    );
    if (phrase.link.balls.length) this.all.push(phrase);
    this.all.sort((a, b) => a.range.compareBoundaryPoints(Range.START_TO_START, b.range));
    this.#paint();
  }

  clear() {
    this.all = [];
    this.#paint();
  }

  /**
   * The shortest underlined phrase under the pointer.
   * @param {MouseEvent} event
   */
  at({ target, clientX: x, clientY: y }) {
    if (!(this.#underlined && target instanceof Element)) return null;
    /** @param {DOMRect} line */
    const isHit = ({ left, right, top, bottom }) =>
      x >= left && x <= right && y >= top - REACH_PX && y <= bottom + REACH_PX;
    const hits = this.all.filter(
      ({ range }) => range.intersectsNode(target) && [...range.getClientRects()].some(isHit),
    );
    return hits.sort((a, b) => length(a.link) - length(b.link))[0] ?? null;
  }

  /**
   * The phrase after or before another, or else the first or last from where the reader is.
   * @param {Phrase | null} current
   * @param {number} by 1 or -1
   */
  next(current, by) {
    const index = current ? this.all.indexOf(current) : -1;
    if (index >= 0) return this.all.at((index + by) % this.all.length);
    return by > 0
      ? (this.all.find(({ range }) => range.getBoundingClientRect().top >= 0) ?? this.all[0])
      : (this.all.findLast(({ range }) => range.getBoundingClientRect().bottom <= innerHeight) ??
          this.all.at(-1));
  }

  #paint() {
    highlight("linkd", this.#underlined ? this.all.map(({ range }) => range) : []);
  }
}

/**
 * @param {string} name
 * @param {Range[]} ranges
 */
export function highlight(name, ranges) {
  if (ranges.length) CSS.highlights.set(name, new Highlight(...ranges));
  else CSS.highlights.delete(name);
}

/** @param {Span} span */
function length({ start, end }) {
  return end - start;
}

/**
 * @param {Omit<Phrase, "range">} phrase
 * @param {Passage} passage
 * @returns {Phrase[]} The phrase in the new passage, if it has one place there.
 */
function moved(phrase, passage) {
  let { link } = phrase;
  if (phrase.passage.text !== passage.text) {
    const quote = phrase.passage.text.slice(Math.max(link.start - CONTEXT, 0), link.end);
    const found = passage.text.indexOf(quote);
    if (found < 0 || found !== passage.text.lastIndexOf(quote)) return [];
    const end = found + quote.length;
    link = { ...link, start: end - length(link), end };
  }
  return [{ ...phrase, passage, link, range: passage.rangeOf(link) }];
}
