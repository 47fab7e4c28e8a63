/** What the reader has chosen, kept in the browser's profile. */

import { DEFAULT_PORT } from "../reading/daemon.js";

const FORMAT_VERSION = 1;
const MOST_PICKS = 500;

const DEFAULTS = {
  port: DEFAULT_PORT,
  underline: true,
  /** @type {string[]} Names of the portals that are switched off. */
  portalsOff: [],
  /** @type {[page: string, match: string][]} Matches that the reader picked, newest first. */
  picks: [],
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Promise<Settings>} */
export function loadSettings() {
  return chrome.storage.local.get(DEFAULTS);
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, version: FORMAT_VERSION });
}

/**
 * @param {string} page
 * @param {string} match
 */
export async function rememberPick(page, match) {
  if (chrome.extension.inIncognitoContext) return;
  const others = (await loadSettings()).picks.filter(([address]) => address !== page);
  await saveSettings({ picks: [[page, match], ...others.slice(0, MOST_PICKS - 1)] });
}
