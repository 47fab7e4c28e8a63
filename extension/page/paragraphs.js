/** The blocks of text that a page shows, without its menus, captions, tickers and comments. */

import { Paragraph } from "../reading/passage.js";

// Well under the 50 ms at which a task makes a page feel stuck.
const SLICE_MS = 10;

const NEVER_TEXT = "script, style, noscript, svg, iframe, video, select, textarea, linkd-card";
const ROLES = "banner complementary contentinfo dialog marquee menu navigation search timer";
const FURNITURE = [
  "nav, aside, footer, menu, dialog, figure, figcaption, table, marquee, button",
  "[aria-hidden=true], [contenteditable]:not([contenteditable=false])",
  ...ROLES.split(" ").map((role) => `[role=${role}]`),
].join();
// Ordinary words that authors use for these things, on any site.
const FURNITURE_NAME =
  /(?<![a-z])(comments?|caption|ticker|related|promo|newsletter|consent)(?![a-z])/i;

/**
 * Whether an element is no part of any article. One that holds the headline is a mere wrapper.
 * @param {Element} element
 * @param {Element | null} headline
 */
export function isFurniture(element, headline) {
  if (element.matches(NEVER_TEXT)) return true;
  const names = ["id", "class", "aria-label"].map((name) => element.getAttribute(name));
  const isNamed = element !== document.body && FURNITURE_NAME.test(names.join(" "));
  return (isNamed || element.matches(FURNITURE)) && !element.contains(headline);
}

/** @param {string} display */
export function isInline(display) {
  return display.startsWith("inline") || display === "contents";
}

/**
 * @param {Element} root
 * @param {Element | null} headline
 * @returns {Promise<Paragraph[]>} In reading order.
 */
export async function paragraphsIn(root, headline) {
  /** @type {Paragraph[]} */
  const paragraphs = [];
  let current = new Paragraph(root);
  let afterBreak = false;
  let sliceEnd = performance.now() + SLICE_MS;

  /** @param {Element} block */
  function begin(block) {
    if (current.text) paragraphs.push(current);
    current = new Paragraph(block);
  }

  /**
   * Yields when it is time to let the page run.
   * @param {Element} element
   * @param {boolean} inLink
   * @returns {Generator<void>}
   */
  function* visit(element, inLink) {
    if (performance.now() > sliceEnd) yield;
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        const before = current.text.length;
        current.add(node);
        if (inLink) current.linked += current.text.length - before;
        afterBreak &&= current.text.length === before;
      } else if (node instanceof HTMLBRElement) {
        if (afterBreak) begin(current.element);
        current.addSpace();
        afterBreak = true;
      } else if (node instanceof Element) {
        const { display } = getComputedStyle(node);
        if (display === "none") continue;
        const outer = current.element;
        if (!isInline(display)) begin(node);
        if (!isFurniture(node, headline)) yield* visit(node, inLink || node.matches("a[href]"));
        if (!isInline(display)) begin(outer);
      }
    }
  }

  for (const _ of visit(root, false)) {
    await new Promise((resume) => setTimeout(resume));
    sliceEnd = performance.now() + SLICE_MS;
  }
  begin(root);
  return paragraphs;
}
