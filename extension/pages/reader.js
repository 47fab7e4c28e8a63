/** The daemon's own page: the demo, or any report that is pasted in. */

import { Surface } from "../popup/surface.js";
import { callDaemon, Failure } from "../reading/daemon.js";
import { Reading } from "../reading/reading.js";
import { watchSelection } from "../reading/selection.js";
import { byId } from "./dom.js";
import { drawPanel } from "./panel.js";
import { drawReport } from "./report.js";

/** @type {Ask} */
const ask = (route, body) => callDaemon(location.origin, route, body);

const form = byId("paste", HTMLFormElement);
const article = byId("report", HTMLElement);
const panel = byId("status", HTMLElement);
const surface = new Surface("/popup/card.css");
const onStatus = drawPanel(panel, ask, (match) => reading?.pick(match));
let controller = new AbortController();
/** @type {Reading | undefined} */
let reading;

/**
 * Show a report, or the form if there is none.
 * @param {{text: string, match?: string, published?: string} | null} report
 */
function show(report) {
  controller.abort();
  controller = new AbortController();
  form.hidden = Boolean(report);
  panel.hidden = !report;
  const passage = drawReport(article, report?.text ?? "");
  document.title = article.querySelector("h1")?.textContent ?? "linkd reader";
  if (!report) return;
  const { signal } = controller;
  const onPick = (/** @type {string} */ match) => history.replaceState({ ...report, match }, "");
  reading = new Reading({ ask, surface, signal, onStatus, onPick, match: report.match });
  reading.read(passage, () => ({ published: report.published || undefined }));
  watchSelection((range) => reading?.select(range), signal);
}

// The report is kept in the tab's history, so that Back and Reload do what they should.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("text", HTMLTextAreaElement).value;
  history.pushState({ text, published: byId("published", HTMLInputElement).value }, "", "?report");
  show(history.state);
});

if (new URLSearchParams(location.search).has("demo")) {
  try {
    show(await ask("demo", undefined));
  } catch (error) {
    panel.hidden = false;
    onStatus(Failure.from(error).status);
  }
} else {
  addEventListener("popstate", () => show(history.state));
  show(history.state);
}
