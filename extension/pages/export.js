/** An exported page, which holds its report, its links and their match (daemon/linkd/web/export.py). */

import { Balls } from "../popup/balls.js";
import { html } from "../popup/dom.js";
import { drawListing } from "../popup/message.js";
import { Surface } from "../popup/surface.js";
import { View } from "../reading/view.js";
import { byId } from "./dom.js";
import { drawReport } from "./report.js";

/** @type {{text: string, sheet: Sheet, links: Link[], stylesheet: string}} */
const { text, sheet, links, stylesheet } = JSON.parse(
  byId("linkd-card-data", HTMLScriptElement).text,
);

byId("status", HTMLElement).append(html("p", { class: "match" }, ...drawListing(sheet)));
const view = new View(new Surface(stylesheet), new AbortController().signal);
view.balls = new Balls(sheet);
view.phrases.replace(drawReport(byId("report", HTMLElement), text), links);
