/** Calls to the daemon by way of the background script, since it refuses a page's origin. */

import { callDaemon, Failure } from "../reading/daemon.js";
import { loadSettings } from "./settings.js";

export const DAEMON_ACCESS = { origins: ["http://127.0.0.1/*"] };

/** @type {Ask} */
export async function ask(route, body) {
  let answered;
  try {
    answered = await chrome.runtime.sendMessage({ type: "ask", route, body });
  } catch {
    throw new Failure("reloaded", "The linkd extension was updated or removed. Reload this page.");
  }
  if (answered.error) throw new Failure(answered.error.code, answered.error.message);
  return answered.reply;
}

/**
 * The background script's end. Errors do not survive messaging, so they go as data.
 * @param {keyof Routes} route
 * @param {unknown} body
 */
export async function answer(route, body) {
  try {
    if (!(await chrome.permissions.contains(DAEMON_ACCESS))) {
      throw new Failure(
        "no_permission",
        "linkd may not reach its daemon. Press the linkd button in the toolbar to allow it.",
      );
    }
    const { port } = await loadSettings();
    return { reply: await callDaemon(`http://127.0.0.1:${port}`, route, body) };
  } catch (error) {
    const { code, message } = Failure.from(error);
    return { error: { code, message } };
  }
}

/** @param {Status} status */
export function announce(status) {
  notify({ type: "status", status });
}

/** The browser has usually stopped the background script, and takes a while to start it. */
export function wakeBackground() {
  notify({ type: "wake" });
}

/** @param {ToBackground} message */
async function notify(message) {
  try {
    await chrome.runtime.sendMessage(message);
  } catch {
    // The extension has been reloaded, and this page's badge went with it.
  }
}
