/** Plain text set as an article, for the reader page and exported pages. */

import { html } from "../popup/dom.js";
import { Passage } from "../reading/passage.js";

const LONGEST_HEADLINE = 120; // characters

/**
 * @param {HTMLElement} article
 * @param {string} text
 * @returns {Passage} It has exactly this text, so the daemon's offsets hold.
 */
export function drawReport(article, text) {
  // Blank lines divide paragraphs. In a text without any, each line is one.
  const paragraph = /\n\s*\n\s*\S/.test(text.trim()) ? /\S.*(?:\r?\n[^\S\n]*\S.*)*/g : /\S.*/g;
  const found = [...text.matchAll(paragraph)];
  article.replaceChildren();
  const pieces = found.map(({ 0: words, index: start }, n) => {
    const isHeadline =
      n === 0 && found.length > 1 && words.length <= LONGEST_HEADLINE && !/\.\s*$/.test(words);
    const node = new Text(words);
    article.append(html(isHeadline ? "h1" : "p", {}, node));
    return { node, offset: 0, start, length: words.length };
  });
  return new Passage([{ text, pieces }]);
}
