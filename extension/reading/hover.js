/** When the card opens and closes. It knows nothing of the DOM. */

// Long enough that a pointer passing over a phrase opens nothing.
export const OPEN_DELAY_MS = 150;
// Long enough for the pointer to cross from the phrase to the card.
export const CLOSE_DELAY_MS = 300;

/** @template Target */
export class Hover {
  /** @type {Target | null} */
  shown = null;
  pinned = false;
  /** @type {Target | null} */
  #pointed = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #onChange;

  /** @param {(shown: Target | null) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * The pointer is over this target or its card, or over neither.
   * @param {Target | null} target
   */
  point(target) {
    if (target === this.#pointed) return;
    this.#pointed = target;
    clearTimeout(this.#timer);
    if (this.pinned || target === this.shown) return;
    // The way to an open card may cross another phrase.
    const delay = this.shown ? CLOSE_DELAY_MS : OPEN_DELAY_MS;
    this.#timer = setTimeout(() => this.#show(target), delay);
  }

  /**
   * Show it now, and until it is closed.
   * @param {Target} target
   */
  pin(target) {
    this.pinned = true;
    this.#show(target);
  }

  /** The card stays closed until the pointer moves to something else. */
  close() {
    this.pinned = false;
    this.#show(null);
  }

  /** @param {Target | null} target */
  #show(target) {
    clearTimeout(this.#timer);
    if (target === this.shown) return;
    this.shown = target;
    this.#onChange(target);
  }
}
