/** A note in the corner of the page while a match loads, or when it cannot. */

import { button, html, present } from "./dom.js";
import { icon } from "./icons.js";
import { drawMessage } from "./message.js";

/** @import { Surface } from "./surface.js" */

// A stored match is linked sooner than this, and needs no word said.
const LOADING_DELAY_MS = 600;
const NOTICE_MS = 10_000;

export class Toast {
  #element = html("div", { class: "toast", role: "status", popover: "manual" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #message = "";
  /** @type {Set<string>} */
  #dismissed = new Set();
  #surface;
  #pick;

  /**
   * @param {Surface} surface
   * @param {(match: string) => void} pick
   * @param {AbortSignal} signal
   */
  constructor(surface, pick, signal) {
    this.#surface = surface;
    this.#pick = pick;
    signal.addEventListener("abort", () => this.#hide());
  }

  /**
   * @param {Status} status
   * @param {boolean} asked Whether the reader asked for linkd here. If not, it says less.
   */
  show(status, asked) {
    const { state, message, candidates } = status;
    if (message && message === this.#message) return;
    const isNews = asked || ["loading", "failed", "ready"].includes(state) || candidates?.length;
    clearTimeout(this.#timer);
    if (!message || !isNews || this.#dismissed.has(message)) {
      this.#hide();
      return;
    }
    this.#message = message;
    const isDelayed = state === "loading" && !this.#element.isConnected;
    this.#timer = setTimeout(() => this.#open(status), isDelayed ? LOADING_DELAY_MS : 0);
  }

  /** @param {Status} status */
  async #open(status) {
    const dismiss = () => {
      this.#dismissed.add(status.message);
      this.#hide();
    };
    await this.#surface.mount(
      this.#element,
      document.querySelector("article p, p") ?? document.body,
    );
    if (!this.#element.isConnected || status.message !== this.#message) return;
    // Filled after it is shown, or screen readers would not announce it.
    this.#element.togglePopover(true);
    this.#element.replaceChildren(
      html("strong", { class: "brand" }, "linkd"),
      ...present(drawMessage(status, this.#pick).children),
      button({ class: "step", "aria-label": "Dismiss" }, dismiss, icon("close")),
    );
    if (["ready", "not-report"].includes(status.state))
      this.#timer = setTimeout(dismiss, NOTICE_MS);
  }

  #hide() {
    clearTimeout(this.#timer);
    this.#message = "";
    this.#element.remove();
    this.#element.replaceChildren();
  }
}
