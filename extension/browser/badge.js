/** The toolbar button's badge and tooltip. */

import { summary } from "../reading/status.js";

/** @type {Record<Status["state"], [text: string, colour: string]>} */
const BADGES = {
  off: ["", "#5f6b76"],
  "not-report": ["", "#5f6b76"],
  loading: ["…", "#5f6b76"],
  unsure: ["?", "#9a5b00"],
  unreachable: ["off", "#5f6b76"],
  failed: ["!", "#c0272d"],
  ready: ["", "#0b7a6b"],
};

/**
 * @param {number} tabId
 * @param {Status} status
 */
export function showBadge(tabId, status) {
  const [text, color] = BADGES[status.state];
  // These fail if the tab has closed meanwhile.
  return Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text: String(status.links ?? text) }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setTitle({ tabId, title: `linkd: ${summary(status)}` }),
  ]);
}
