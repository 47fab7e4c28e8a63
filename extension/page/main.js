/** The content script: decides whether to read this page, and starts afresh at each address. */

import { portalAt } from "../browser/portals.js";
import { announce, wakeBackground } from "../browser/relay.js";
import { loadSettings } from "../browser/settings.js";
import { selectedRange } from "../reading/selection.js";

/** @type {Status} */
const OFF = { state: "off", message: "" };

/** @type {import("../browser/settings.js").Settings} */
let settings;
let address = currentAddress();
let controller = new AbortController();
/** @type {import("./visit.js").Visit | undefined} */
let visit;
/** @type {string | undefined} */
let previousText;
/** Whether the reader has started linkd at an address where it would not run by itself. */
let forced = false;

const loaded = refresh();

/** Without the fragment, and without the tags that sharing adds. */
function currentAddress() {
  const url = new URL(location.href);
  const query = [...url.searchParams].filter(([name]) => !/^(utm_|at_|CMP$|fbclid$)/.test(name));
  return `${url.origin}${url.pathname}?${new URLSearchParams(query)}`;
}

/** Off the portals, this script is only here because the reader asked for it. */
function isWanted() {
  const portal = portalAt(location.hostname);
  if (forced || !portal) return true;
  return !settings.portalsOff.includes(portal.name) && portal.path.test(location.pathname);
}

async function start() {
  if (!visit) wakeBackground();
  // Most pages of a news site are not about cricket, and never load the rest of linkd.
  const { Visit } = await import("./visit.js");
  if (!isWanted()) return undefined;
  const match = settings.picks.find(([page]) => page === address)?.[1];
  visit ??= new Visit({ address, match, previousText, signal: controller.signal });
  visit.reading.view.phrases.underlined = settings.underline;
  return visit;
}

function stop() {
  if (!visit) return;
  controller.abort();
  controller = new AbortController();
  visit = undefined;
  announce(OFF);
}

async function refresh() {
  settings = await loadSettings();
  visit?.reading.retry();
  if (isWanted()) await start();
  else stop();
}

function followAddress() {
  if (address === currentAddress()) return;
  address = currentAddress();
  forced = false;
  previousText = visit?.reading.passage.text || previousText || "";
  stop();
  if (isWanted()) start();
}

/** @param {ToPage} message */
async function obey(message) {
  await loaded;
  if (message.type === "step") {
    visit?.reading.view.step(message.by);
    return visit?.reading.status ?? OFF;
  }
  forced ||= !isWanted();
  const current = await start();
  if (!current) return OFF;
  await current.begun;
  const range = selectedRange();
  if (message.type === "pick") current.reading.pick(message.match);
  else current.reading.retry();
  if (message.type === "run" || message.type === "link-selection") current.speakUp();
  if (message.type === "link-selection" && range) current.select(range);
  return current.reading.status;
}

chrome.runtime.onMessage.addListener((message, _sender, respond) => {
  obey(message).then(respond);
  return true;
});
chrome.storage.local.onChanged.addListener(refresh);

loaded.then(() => {
  new MutationObserver((changes) => {
    followAddress();
    visit?.notice(changes);
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden", "open"],
  });
  addEventListener("popstate", followAddress);
  globalThis.navigation?.addEventListener("currententrychange", followAddress);
  // The badge is cleared when a page is left, even if it comes back from the browser's cache.
  addEventListener("pageshow", () => visit && announce(visit.reading.status));
});
