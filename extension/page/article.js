/**
 * Finds a page's article from its shape alone: it is the first long run of neighbouring
 * paragraphs after the headline. Teasers and comments have headings and names between them.
 */

import { Passage } from "../reading/passage.js";
import { isFurniture, isInline, paragraphsIn } from "./paragraphs.js";

/** @import { Paragraph } from "../reading/passage.js" */
/** @typedef {{paragraph: Paragraph, index: number, distance: number}} Prose */

// In characters.
const SHORTEST_HEADLINE = 15;
const SHORTEST_PROSE = 40;
const LONG_PROSE = 400;
const HALVING_DISTANCE = 600;

const MOST_WRAPPERS = 4;
const MOST_STANDFIRSTS = 3;

/** @returns {Promise<{passage: Passage, element: Element | null}>} Empty if there is no article. */
export async function findArticle() {
  const headline = findHeadline();
  const paragraphs = document.body ? await paragraphsIn(document.body, headline) : [];
  const top = paragraphs.findIndex(({ element }) => headline?.contains(element));
  const prose = proseAmong(paragraphs, top);
  const [best] = runsOf(prose)
    .map((run) => ({ run, weight: weigh(run, prose.length) }))
    .sort((a, b) => b.weight - a.weight);
  const [first, last] = [best?.run[0], best?.run.at(-1)];
  if (!(best?.weight && first && last)) return { passage: new Passage([]), element: null };

  const { ancestor } = meet(first.paragraph.element, last.paragraph.element);
  const inRun = new Set(best.run.map(({ index }) => index));
  const following = paragraphs
    .slice(last.index + 1)
    .findIndex(({ element }) => element.closest("h1"));
  const end = following < 0 ? paragraphs.length : last.index + 1 + following;
  const lead = top < 0 ? [] : paragraphs.slice(top + 1, first.index).filter(isWritten);
  const body = paragraphs.slice(0, end).filter((paragraph, index) => {
    if (inRun.has(index)) return true;
    const { element } = paragraph;
    if (index < first.index || !ancestor.contains(element) || isLinks(paragraph)) return false;
    return index < last.index
      ? element.matches("p, li, h2, h3, blockquote")
      : element.matches("p") && isProse(paragraph);
  });
  const heading = top < first.index ? paragraphs.slice(top, top + 1) : [];
  const passage = new Passage([...heading, ...lead.slice(-MOST_STANDFIRSTS), ...body]);
  return { passage, element: ancestor };
}

/**
 * The block around a selection outside the article, unless that is in a menu or the like.
 * @param {Range} range
 */
export async function passageAround({ startContainer: node }) {
  const headline = findHeadline();
  const parent = node instanceof Element ? node : node.parentElement;
  const ancestors = parent && document.body.contains(parent) ? lineage(parent) : [];
  const block = ancestors.find((element) => !isInline(getComputedStyle(element).display));
  if (!block || ancestors.slice(0, -1).some((element) => isFurniture(element, headline)))
    return null;
  return new Passage(await paragraphsIn(block, headline));
}

/** Some sites put their own name in an h1 as well. */
function findHeadline() {
  const all = [...document.querySelectorAll("h1")].filter((h1) => h1.checkVisibility());
  return all.find((h1) => h1.textContent.trim().length >= SHORTEST_HEADLINE) ?? all[0] ?? null;
}

/**
 * @param {Paragraph[]} paragraphs
 * @param {number} top The headline's index.
 * @returns {Prose[]} `distance` is how much prose lies between each and the headline.
 */
function proseAmong(paragraphs, top) {
  let passed = 0;
  return paragraphs.flatMap((paragraph, index) => {
    if (!isProse(paragraph)) return [];
    const distance = index < top ? 4 * HALVING_DISTANCE : passed;
    if (index > top) passed += paragraph.text.length;
    return [{ paragraph, index, distance }];
  });
}

/**
 * Group the prose that is built alike and lies together.
 * @param {Prose[]} prose
 */
function runsOf(prose) {
  /** @type {Prose[][]} */
  const runs = [];
  /** @type {Map<string, Prose[]>} */
  const latest = new Map();
  for (const item of prose) {
    const { element } = item.paragraph;
    const shape = lineage(element)
      .map(({ localName }) => localName)
      .join();
    const run = latest.get(shape);
    const previous = run?.at(-1);
    if (run && previous && areAlike(previous.paragraph.element, element)) {
      run.push(item);
    } else {
      const begun = [item];
      runs.push(begun);
      latest.set(shape, begun);
    }
  }
  return runs;
}

/**
 * Siblings are, and so are paragraphs in matching wrappers, as when adverts divide an article.
 * @param {Element} one
 * @param {Element} other
 */
function areAlike(one, other) {
  const { wrappers } = meet(one, other);
  if (wrappers <= 0) return true;
  const [mine, theirs] = [lineage(one)[wrappers], lineage(other)[wrappers]];
  if (!(mine && theirs) || wrappers > MOST_WRAPPERS || mine.matches("article")) return false;
  const shared = [...mine.classList].filter((name) => theirs.classList.contains(name));
  return 2 * shared.length >= Math.max(mine.classList.length, theirs.classList.length);
}

/**
 * @param {Prose[]} run
 * @param {number} onPage How many paragraphs of prose the whole page has.
 */
function weigh(run, onPage) {
  let length = 0;
  for (const [n, { paragraph, index }] of run.entries()) {
    const hasNeighbour = run[n - 1]?.index === index - 1 || run[n + 1]?.index === index + 1;
    if (hasNeighbour || paragraph.text.length >= LONG_PROSE || onPage <= 2) {
      length += paragraph.text.length;
    }
  }
  return length / (1 + (run[0]?.distance ?? 0) / HALVING_DISTANCE);
}

/**
 * The lowest element that holds both, and how many others lie between it and the first.
 * @param {Element} one
 * @param {Element} other
 */
function meet(one, other) {
  const ancestors = lineage(one);
  const level = ancestors.findIndex((element) => element.contains(other));
  return { ancestor: ancestors[level] ?? document.body, wrappers: level - 1 };
}

/**
 * The element, its parent, and so on up.
 * @param {Element} element
 */
function lineage(element) {
  const elements = [element];
  for (let up = element.parentElement; up; up = up.parentElement) elements.push(up);
  return elements;
}

/** @param {Paragraph} paragraph */
function isLinks({ text, linked }) {
  return linked > text.length * 0.6;
}

/** @param {Paragraph} paragraph */
function isWritten(paragraph) {
  return paragraph.text.length >= SHORTEST_PROSE && !isLinks(paragraph);
}

/** @param {Paragraph} paragraph */
function isProse(paragraph) {
  return (
    isWritten(paragraph) &&
    /[.!?)]/.test(paragraph.text) &&
    !paragraph.element.closest("h1, h2, h3, h4, h5, h6")
  );
}
