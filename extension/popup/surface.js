/** The one element that linkd adds to a page. Its shadow root keeps the page's styles out. */

import { html } from "./dom.js";

export class Surface {
  #host = document.createElement("linkd-card");
  #root = this.#host.attachShadow({ mode: "open" });
  #probe = html("span", { hidden: true });
  #styles;
  #styled = Promise.resolve();

  /** @param {string} stylesheet The address of card.css. */
  constructor(stylesheet) {
    this.#styles = html("link", { rel: "stylesheet", href: stylesheet });
    this.#root.append(this.#styles, this.#probe);
  }

  /** The element within that has the focus. */
  get focused() {
    return this.#root.activeElement;
  }

  /** @param {Event} event */
  holds(event) {
    return event.target === this.#host;
  }

  /**
   * Settles once an element can be shown with its styles.
   * @param {HTMLElement} element
   * @param {Element} beside The page's text, whose light or dark it takes.
   */
  mount(element, beside) {
    if (!this.#host.isConnected) {
      this.#styled = new Promise((resolve) => {
        for (const type of ["load", "error"]) {
          this.#styles.addEventListener(type, () => resolve(), { once: true });
        }
      });
      // One left by an earlier version of the extension can no longer work.
      document.querySelector("linkd-card")?.remove();
      // Outside the body, which pages redraw, zoom and transform.
      document.documentElement.append(this.#host);
    }
    if (!element.isConnected) this.#root.append(element);
    element.dataset.theme =
      this.#lightness(getComputedStyle(beside).color) > 0.6 ? "dark" : "light";
    return this.#styled;
  }

  /** @param {string} colour In any notation, which the browser converts. */
  #lightness(colour) {
    this.#probe.style.color = `oklch(from ${colour} l 0 0)`;
    return Number(/[\d.]+/.exec(getComputedStyle(this.#probe).color)?.[0]);
  }
}
