/** The toolbar button's panel. Opening it runs linkd on the page. */

import { portalAt } from "../browser/portals.js";
import { ask, DAEMON_ACCESS } from "../browser/relay.js";
import { isAlwaysOn, setAlwaysOn } from "../browser/sites.js";
import { runIn, tell } from "../browser/tabs.js";
import { byId } from "./dom.js";
import { drawPanel } from "./panel.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const show = drawPanel(byId("status", HTMLElement), ask, (match) =>
  tell(tabId, { type: "pick", match }),
);

async function run() {
  const status = await runIn(tabId, { type: "status" });
  show(status ?? { state: "off", message: "The browser keeps extensions out of this page." });
  return status;
}

chrome.runtime.onMessage.addListener((/** @type {ToBackground} */ message, sender) => {
  if (message.type === "status" && sender.tab?.id === tabId) show(message.status);
});

const allow = byId("allow", HTMLButtonElement);
allow.hidden = await chrome.permissions.contains(DAEMON_ACCESS);
allow.addEventListener("click", async () => {
  allow.hidden = await chrome.permissions.request(DAEMON_ACCESS);
  run();
});

if ((await run()) && tab?.url?.startsWith("http")) {
  const { hostname } = new URL(tab.url);
  const site = portalAt(hostname) ?? hostname;
  const always = byId("always", HTMLInputElement);
  always.checked = await isAlwaysOn(site);
  always.addEventListener("change", async () => {
    always.checked = await setAlwaysOn(site, always.checked);
  });
  byId("site", HTMLLabelElement).hidden = false;
}
