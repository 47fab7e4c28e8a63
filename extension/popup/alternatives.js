/** The other things that a phrase might mean. */

import { button, html } from "./dom.js";

/** @type {Choice} */
const NO_LINK = {
  kind: "none",
  subclass: null,
  label: "No ball of this match",
  confidence: 1,
  balls: [],
  card: { headline: "", detail: "", moments: [], doubtful: false },
};

/**
 * The readings to offer besides the link's own. Where a choice is remembered, one is "no ball".
 * @param {Link} link
 * @param {boolean} remembered
 */
export function otherReadings(link, remembered) {
  const others = link.alternatives.filter(({ balls }) => balls.length);
  return remembered && link.balls.length ? [...others, NO_LINK] : others;
}

/**
 * @param {string} question
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} choose
 */
export function drawAlternatives(question, choices, choose) {
  const rows = choices.map((choice) =>
    html(
      "li",
      {},
      button(
        { class: "option" },
        () => choose(choice),
        html("span", {}, choice.label),
        html("span", { class: "aside" }, choice.card.headline),
      ),
    ),
  );
  return html(
    "section",
    { class: "alternatives", "aria-label": "Other readings" },
    html("h3", {}, question),
    html("ul", {}, ...rows),
  );
}
