/** Speaking to linkd in a tab. */

export const SCRIPT = { js: ["content.js"], css: ["highlights.css"] };

/**
 * @param {number} tabId
 * @param {ToPage} message
 * @returns {Promise<Status | undefined>} Nothing if linkd is not running in the tab.
 */
export function tell(tabId, message) {
  return chrome.tabs.sendMessage(tabId, message).catch(() => undefined);
}

/**
 * Tell a tab, starting linkd in it if need be.
 * @param {number} tabId
 * @param {ToPage} message
 * @returns {Promise<Status | undefined>} Nothing on the pages that browsers keep extensions from.
 */
export async function runIn(tabId, message) {
  const status = await tell(tabId, message);
  if (status) return status;
  try {
    await chrome.scripting.insertCSS({ target: { tabId }, files: SCRIPT.css });
    await chrome.scripting.executeScript({ target: { tabId }, files: SCRIPT.js });
  } catch {
    return undefined;
  }
  return tell(tabId, message);
}
