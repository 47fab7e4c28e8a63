/** A status in words, with the matches to pick from where there are any. */

import { button, html } from "./dom.js";

/** @type {Intl.DateTimeFormatOptions} */
const DATE = { dateStyle: "medium", timeZone: "UTC" };

/**
 * @param {Status} status
 * @param {(match: string) => void} [pick]
 * @returns {import("./card.js").Content}
 */
export function drawMessage({ state, message, candidates = [] }, pick) {
  const body = html(
    "div",
    { class: "body message" },
    html(
      "p",
      {},
      state === "loading" && html("span", { class: "spinner" }),
      ...withCommands(message),
    ),
    pick && candidates.length > 0 && drawMatches(candidates, pick),
  );
  return { label: "linkd", children: [body] };
}

/** @param {string} message With any command in `backticks`. */
export function withCommands(message) {
  return message.split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part));
}

/**
 * @param {Listing[]} matches
 * @param {(match: string) => void} pick
 */
export function drawMatches(matches, pick) {
  const rows = matches.map((match) =>
    html(
      "li",
      {},
      button({ class: "option match" }, () => pick(match.id), ...drawListing(match)),
    ),
  );
  return html("ul", { class: "matches", "aria-label": "Matches" }, ...rows);
}

/** @param {Listing} match */
export function drawListing({ title, format, date, event, result }) {
  const day = date && new Date(date).toLocaleDateString("en-GB", DATE);
  return [
    html("strong", {}, title),
    html("span", { class: "aside" }, [format, day, event].filter(Boolean).join(" · ")),
    html("span", { class: "aside" }, result),
  ];
}
