/** A linked report under the reader's pointer and keys. It needs no daemon. */

import { Card } from "../popup/card.js";
import { drawMessage } from "../popup/message.js";
import { Hover } from "./hover.js";
import { highlight, Phrases } from "./phrases.js";

/** @import { Balls } from "../popup/balls.js" */
/** @import { Surface } from "../popup/surface.js" */
/** @import { Phrase } from "./phrases.js" */
/** @typedef {{range: Range, status: Status}} Remark What is said where no link can be given. */

/** @type {Record<string, number>} With Alt. The extension's commands have the same keys. */
const STEP_KEYS = { KeyJ: 1, KeyK: -1 };
const PAGE_CONTROLS = "a[href], button, label, summary, [role=button], [role=link]";
/** @type {Status} */
const AWAITING_BALLS = { state: "loading", message: "Loading the balls…" };

export class View {
  phrases = new Phrases();
  /** Counts the times that the reader has moved on, so that a late reply can be dropped. */
  turn = 0;
  /** @type {Hover<Phrase | Remark>} */
  #hover = new Hover((target) => this.#draw(target));
  /** @type {Balls | null} */
  #balls = null;
  #pointerY = 0;
  #surface;
  #card;
  #actions;

  /**
   * @param {Surface} surface
   * @param {AbortSignal} signal
   * @param {{correct?: (phrase: Phrase, choice: Choice) => void, pick?: (id: string) => void}} actions
   */
  constructor(surface, signal, actions = {}) {
    this.#surface = surface;
    this.#card = new Card(surface);
    this.#actions = actions;
    const options = { signal, capture: true, passive: true };
    addEventListener("mousemove", (event) => this.#move(event), options);
    addEventListener("mousedown", (event) => this.#press(event), options);
    addEventListener("click", (event) => this.#click(event), options);
    addEventListener("scroll", () => this.#follow(), options);
    addEventListener("resize", () => this.#follow(), options);
    addEventListener("keydown", (event) => this.#key(event), { signal, capture: true });
    document.documentElement.addEventListener("mouseleave", () => this.#hover.point(null), {
      signal,
    });
    signal.addEventListener("abort", () => this.clear());
  }

  get balls() {
    return this.#balls;
  }

  /** Phrases can be underlined before their balls come. One that is open by then is drawn now. */
  set balls(balls) {
    const wasWaiting = !this.#balls;
    this.#balls = balls;
    if (balls && wasWaiting) this.#draw(this.#hover.shown);
  }

  /** @param {Phrase | Remark} target */
  pin(target) {
    this.#hover.pin(target);
  }

  close() {
    this.turn += 1;
    this.#hover.close();
  }

  clear() {
    this.close();
    this.phrases.clear();
  }

  /**
   * Open the next or the previous link, and give its card the focus.
   * @param {number} by 1 or -1
   */
  step(by) {
    const { shown } = this.#hover;
    const phrase = this.phrases.next(shown && "link" in shown ? shown : null, by);
    if (!phrase) return;
    const { top, bottom } = phrase.range.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) {
      phrase.range.startContainer.parentElement?.scrollIntoView({ behavior: "instant" });
      // A third of the way down clears a site's fixed header, and leaves room for the card.
      scrollBy({
        top: phrase.range.getBoundingClientRect().top - innerHeight / 3,
        behavior: "instant",
      });
    }
    this.turn += 1;
    this.#pointerY = 0;
    this.pin(phrase);
    this.#card.focus();
  }

  /** @param {Phrase | Remark | null} target */
  #draw(target) {
    highlight("linkd-open", target && "link" in target ? [target.range] : []);
    if (!target) {
      this.#card.hide();
      return;
    }
    this.#card.anchor(() => target.range, this.#pointerY);
    const { correct, pick } = this.#actions;
    if ("link" in target && this.#balls) {
      const choose = correct && ((/** @type {Choice} */ choice) => correct(target, choice));
      this.#balls.show(target.link, this.#card, choose);
    } else {
      this.#card.draw(drawMessage("status" in target ? target.status : AWAITING_BALLS, pick));
    }
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (this.#surface.holds(event)) {
      this.#hover.point(this.#hover.shown);
    } else {
      this.#pointerY = event.clientY;
      this.#hover.point(event.buttons ? null : this.phrases.at(event));
    }
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const { shown } = this.#hover;
    if (this.#surface.holds(event)) {
      if (shown) this.pin(shown);
    } else if (!shown || this.phrases.at(event) !== shown) {
      this.close();
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#surface.holds(event) || !getSelection()?.isCollapsed) return;
    if (event.target instanceof Element && event.target.closest(PAGE_CONTROLS)) return;
    const phrase = this.phrases.at(event);
    if (phrase) this.pin(phrase);
  }

  #follow() {
    if (this.#hover.shown && !this.#card.place()) this.close();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") {
      // The page may have a use of its own for Escape, once the card is out of the way.
      if (this.#hover.shown) event.stopPropagation();
      this.close();
    }
    const by = event.altKey && !event.ctrlKey && !event.metaKey && STEP_KEYS[event.code];
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.matches(":read-write");
    if (by && !isTyping && this.phrases.all.length) {
      event.preventDefault();
      this.step(by);
    }
  }
}
