/** The card's frame: where it stands, and where the focus goes. */

import { html, present } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Surface } from "./surface.js" */
/**
 * @typedef {object} Content
 * @property {string} label For screen readers.
 * @property {Child[]} children
 * @property {boolean} [steady] The reader is stepping with controls at the card's foot.
 */

// From the phrase, and from the edges of the window.
const GAP_PX = 8;
// With less room than this on either side of the phrase, the card covers it.
const LEAST_ROOM_PX = 220;

export class Card {
  #element = html("div", { class: "card", role: "dialog", popover: "manual", tabindex: -1 });
  #surface;
  /** @type {(() => Range) | null} */
  #range = null;
  #line = 0;
  /** @type {boolean | undefined} Chosen once, so that the card does not jump about as it is used. */
  #isBelow;
  /** How far the card has grown upwards to keep its foot still. */
  #lift = 0;
  #shown = Promise.resolve();
  /** @type {Element | null} */
  #focusCameFrom = null;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /**
   * Stand clear of a phrase, in line with the part that the pointer is on, or else with its start.
   * @param {() => Range} range Asked each time, as a page may redraw its text.
   * @param {number} pointerY
   */
  anchor(range, pointerY) {
    const lines = [...range().getClientRects()];
    this.#range = range;
    this.#line = Math.max(
      lines.findIndex((line) => line.top - 2 <= pointerY && pointerY <= line.bottom + 2),
      0,
    );
    this.#isBelow = undefined;
    const beside = range().startContainer.parentElement ?? document.body;
    this.#shown = this.#surface.mount(this.#element, beside).then(() => {
      if (!this.#range || !this.#element.isConnected) return;
      this.#element.togglePopover(true);
      this.place();
    });
  }

  /** @param {Content} content */
  draw({ label, children, steady }) {
    const card = this.#element;
    const focused = card.contains(this.#surface.focused) ? this.#surface.focused : null;
    const height = steady ? card.offsetHeight : 0;
    card.style.minHeight = `${height}px`;
    card.setAttribute("aria-label", label);
    card.replaceChildren(...present(children));
    this.#lift = steady ? this.#lift + card.offsetHeight - height : 0;
    this.place();
    if (focused) {
      const key = focused.getAttribute("data-key");
      const again = card.querySelector(`[data-key="${key}"]:enabled`);
      (again instanceof HTMLElement ? again : card).focus({ preventScroll: true });
    }
  }

  async focus() {
    await this.#shown;
    if (!this.#surface.focused) this.#focusCameFrom = document.activeElement;
    this.#element.focus({ preventScroll: true });
  }

  hide() {
    const hadFocus = this.#element.contains(this.#surface.focused);
    this.#range = null;
    this.#element.remove();
    if (hadFocus && this.#focusCameFrom instanceof HTMLElement) {
      this.#focusCameFrom.focus({ preventScroll: true });
    }
    this.#focusCameFrom = null;
  }

  /** @returns {boolean} Whether the phrase is still in the window. */
  place() {
    const card = this.#element;
    const range = this.#range?.();
    const lines = range?.getClientRects();
    const line = lines?.[this.#line] ?? lines?.[0];
    if (!(range && line)) return false;
    const phrase = range.getBoundingClientRect();
    if (!card.matches(":popover-open")) return true;
    // Rectangles are in the window's pixels, and lengths in those of a page that may be zoomed.
    const zoom = card.currentCSSZoom;
    /** @param {number} length */
    const px = (length) => `${length / zoom}px`;
    const width = visualViewport
      ? Math.min(innerWidth, visualViewport.width * visualViewport.scale)
      : innerWidth;
    const [above, below] = [phrase.top - 2 * GAP_PX, innerHeight - phrase.bottom - 2 * GAP_PX];
    card.style.maxWidth = px(width - 2 * GAP_PX);
    if (this.#isBelow === undefined) {
      card.style.maxHeight = "";
      this.#isBelow = card.getBoundingClientRect().height <= below || below >= above;
    }
    const room = (this.#isBelow ? below : above) + this.#lift * zoom;
    card.style.maxHeight = px(Math.min(Math.max(room, LEAST_ROOM_PX), innerHeight - 2 * GAP_PX));
    const size = card.getBoundingClientRect();
    const top = this.#isBelow
      ? phrase.bottom + GAP_PX - this.#lift * zoom
      : phrase.top - GAP_PX - size.height;
    card.style.top = px(within(top, innerHeight - size.height));
    card.style.left = px(within(line.left - GAP_PX, width - size.width));
    return phrase.bottom >= 0 && phrase.top <= innerHeight;
  }
}

/**
 * @param {number} position
 * @param {number} most
 */
function within(position, most) {
  return Math.round(Math.max(Math.min(position, most - GAP_PX), GAP_PX));
}
