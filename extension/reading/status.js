/** How the reading of a page stands, in words. */

/** @type {Record<Status["state"], string>} */
const HEADINGS = {
  off: "Not running on this page",
  "not-report": "Not a match report",
  loading: "Loading",
  unsure: "Which match is this?",
  unreachable: "Cannot reach the daemon",
  failed: "This report could not be linked",
  ready: "Linked",
};

/** @param {Status} status */
export function heading({ state, links }) {
  return links === undefined ? HEADINGS[state] : `${links} ${links === 1 ? "link" : "links"}`;
}

/** @param {Status} status */
export function summary(status) {
  return status.match ? `${status.match.title}, ${heading(status)}` : heading(status);
}
