/** Where linkd runs unasked: the portals that are switched on, and sites that the reader adds. */

import { portalAt } from "./portals.js";
import { loadSettings, saveSettings } from "./settings.js";
import { SCRIPT } from "./tabs.js";

/** @typedef {{name: string} | string} Site A portal, or another site's host. */

/** @param {string} hostname */
function access(hostname) {
  return { origins: [`*://${hostname}/*`] };
}

/** @param {Site} site */
export async function isAlwaysOn(site) {
  if (typeof site === "string") return chrome.permissions.contains(access(site));
  return !(await loadSettings()).portalsOff.includes(site.name);
}

/**
 * Call it straight from a click, or the browser will not ask for the permission.
 * @param {Site} site
 * @param {boolean} on
 * @returns {Promise<boolean>} Whether it is on now.
 */
export async function setAlwaysOn(site, on) {
  if (typeof site === "string") {
    return on
      ? chrome.permissions.request(access(site))
      : !(await chrome.permissions.remove(access(site)));
  }
  await navigator.locks.request("portals", async () => {
    const others = (await loadSettings()).portalsOff.filter((name) => name !== site.name);
    await saveSettings({ portalsOff: on ? others : [...others, site.name] });
  });
  return on;
}

/** The browser's grants are the list, so withdrawing one in the browser's settings works too. */
export async function addedSites() {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins
    .flatMap((origin) => /^\*:\/\/([^*/]+)\//.exec(origin)?.[1] ?? [])
    .filter((hostname) => !portalAt(hostname));
}

export function registerAddedSites() {
  return navigator.locks.request("sites", async () => {
    const matches = (await addedSites()).flatMap((hostname) => access(hostname).origins);
    await chrome.scripting.unregisterContentScripts();
    if (matches.length) {
      await chrome.scripting.registerContentScripts([
        { id: "added-sites", matches, runAt: "document_end", ...SCRIPT },
      ]);
    }
  });
}
