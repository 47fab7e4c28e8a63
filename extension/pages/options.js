/** The options page. Each change takes effect at once, in open tabs too. */

import { PORTALS } from "../browser/portals.js";
import { ask } from "../browser/relay.js";
import { loadSettings, saveSettings } from "../browser/settings.js";
import { addedSites, isAlwaysOn, setAlwaysOn } from "../browser/sites.js";
import { html } from "../popup/dom.js";
import { withCommands } from "../popup/message.js";
import { Failure } from "../reading/daemon.js";
import { byId } from "./dom.js";

const settings = await loadSettings();

const underline = byId("underline", HTMLInputElement);
underline.checked = settings.underline;
underline.addEventListener("change", () => saveSettings({ underline: underline.checked }));

const port = byId("port", HTMLInputElement);
port.valueAsNumber = settings.port;
port.addEventListener("change", async () => {
  if (!port.reportValidity()) return;
  await saveSettings({ port: port.valueAsNumber });
  checkDaemon();
});

async function checkDaemon() {
  const message = await ask("health", undefined).then(
    ({ version }) => `Connected to linkd ${version}.`,
    (error) => Failure.from(error).message,
  );
  byId("health", HTMLElement).replaceChildren(...withCommands(message));
}

checkDaemon();

for (const site of [...PORTALS, ...(await addedSites())]) {
  const box = html("input", { type: "checkbox", checked: await isAlwaysOn(site) });
  box.addEventListener("change", async () => {
    box.checked = await setAlwaysOn(site, box.checked);
  });
  const name = typeof site === "string" ? site : site.name;
  byId("sites", HTMLElement).append(html("li", {}, html("label", { class: "switch" }, box, name)));
}
