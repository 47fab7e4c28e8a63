/** The only part of the extension that calls the daemon. Browsers stop it when it is idle. */

import { showBadge } from "./browser/badge.js";
import { answer } from "./browser/relay.js";
import { registerAddedSites } from "./browser/sites.js";
import { runIn, tell } from "./browser/tabs.js";

chrome.runtime.onMessage.addListener((/** @type {ToBackground} */ message, sender, respond) => {
  if (message.type === "ask") {
    answer(message.route, message.body).then(respond);
    return true;
  }
  if (message.type === "status" && sender.tab?.id !== undefined)
    showBadge(sender.tab.id, message.status);
  return false;
});

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "run", title: "Link this cricket report", contexts: ["page"] });
  chrome.contextMenus.create({
    id: "link-selection",
    title: "Show the balls for “%s”",
    contexts: ["selection"],
  });
  await registerAddedSites();
});

chrome.contextMenus.onClicked.addListener((item, tab) => {
  if (tab?.id !== undefined) {
    runIn(tab.id, { type: item.menuItemId === "run" ? "run" : "link-selection" });
  }
});

chrome.commands.onCommand.addListener((command, tab) => {
  if (tab?.id !== undefined) tell(tab.id, { type: "step", by: command === "next-link" ? 1 : -1 });
});

// Here and not in the toolbar, which closes when the browser asks for the permission.
chrome.permissions.onAdded.addListener(registerAddedSites);
chrome.permissions.onRemoved.addListener(registerAddedSites);
