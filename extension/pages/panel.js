/** The state of a report and the choice of its match, for the toolbar and the reader page. */

import { html, present } from "../popup/dom.js";
import { drawListing, drawMatches, withCommands } from "../popup/message.js";
import { Failure } from "../reading/daemon.js";
import { heading } from "../reading/status.js";

/**
 * @param {HTMLElement} element
 * @param {Ask} ask
 * @param {(match: string) => void} onPick
 * @returns {(status: Status) => void} Shows a status.
 */
export function drawPanel(element, ask, onPick) {
  const current = html("div", { class: "current", role: "status" });
  const summary = html("summary");
  const label = "Search stored matches";
  const query = html("input", {
    type: "search",
    "aria-label": label,
    placeholder: "Teams, year or match id",
  });
  const results = html("div", { class: "results" });
  const picker = html("details", { hidden: true }, summary, query, results);
  element.replaceChildren(current, picker);

  /** @param {string} match */
  function pick(match) {
    picker.open = false;
    onPick(match);
  }

  async function search() {
    const asked = query.value.trim();
    let found;
    try {
      const { matches } = await ask("matches", { query: asked });
      // A match that is not stored can still be fetched by its number.
      if (/^\d{5,10}$/.test(asked) && !matches.length) {
        matches.push({
          id: asked,
          title: `Fetch match ${asked}`,
          date: "",
          format: "",
          event: "",
          result: "",
        });
      }
      found = matches.length
        ? drawMatches(matches, pick)
        : html("p", { class: "aside" }, "No stored match fits.");
    } catch (error) {
      found = html("p", { class: "aside" }, ...withCommands(Failure.from(error).message));
    }
    if (asked === query.value.trim()) results.replaceChildren(found);
  }

  query.addEventListener("input", search);
  picker.addEventListener("toggle", () => {
    if (!picker.open) return;
    query.focus();
    search();
  });

  return (status) => {
    const { state, match, message, candidates = [] } = status;
    current.replaceChildren(
      ...present([
        html("p", { class: `state ${state}` }, heading(status)),
        match && html("p", { class: "match" }, ...drawListing(match)),
        message && html("p", { class: "message" }, ...withCommands(message)),
        candidates.length > 0 && drawMatches(candidates, pick),
      ]),
    );
    summary.textContent = match || candidates.length ? "Pick another match" : "Pick the match";
    picker.hidden = state === "off" || state === "unreachable";
  };
}
