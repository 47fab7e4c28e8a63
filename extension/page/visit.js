/** linkd at work on one address, until the reader leaves it. */

import { announce, ask } from "../browser/relay.js";
import { rememberPick } from "../browser/settings.js";
import { Surface } from "../popup/surface.js";
import { Toast } from "../popup/toast.js";
import { Reading } from "../reading/reading.js";
import { watchSelection } from "../reading/selection.js";
import { findArticle, passageAround } from "./article.js";
import { mentionsCricket, pageClues } from "./clues.js";

// The least time between two looks at a changing page: short near the article, long elsewhere.
const NEAR_DELAY_MS = 150;
const FAR_DELAY_MS = 2000;
// A site changes its address before its text. For this long, the last page's text is passed over.
const STALE_MS = 1500;

const surface = new Surface(chrome.runtime.getURL("popup/card.css"));

export class Visit {
  /** Whether the reader asked for this page to be linked, and so expects to hear of any trouble. */
  asked = false;
  /** @type {Element | null} */
  #article = null;
  #lookAt = Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #looks = 0;
  #staleUntil = performance.now() + STALE_MS;
  #previousText;
  #signal;

  /**
   * @param {object} options
   * @param {string} options.address
   * @param {string | undefined} options.match The reader's earlier pick.
   * @param {string | undefined} options.previousText What was read before in-page navigation.
   * @param {AbortSignal} options.signal
   */
  constructor({ address, match, previousText, signal }) {
    this.#previousText = previousText;
    this.#signal = signal;
    const toast = new Toast(surface, (id) => this.reading.pick(id), signal);
    /** @type {Reading} */
    this.reading = new Reading({
      ask,
      surface,
      signal,
      match,
      onPick: (id) => rememberPick(address, id),
      onStatus: (status) => {
        announce(status);
        toast.show(status, this.asked);
      },
    });
    watchSelection((range) => this.select(range), signal);
    // The reader may be back from starting the daemon.
    addEventListener(
      "focus",
      () => this.reading.status.state === "unreachable" && this.reading.retry(),
      { signal },
    );
    /** Settles when the page has been looked at once. */
    this.begun = this.#look();
  }

  /** @param {MutationRecord[]} changes */
  notice(changes) {
    const article = this.#article;
    const isNear =
      this.reading.status.state !== "ready" ||
      !article?.isConnected ||
      changes.some(({ target }) => article.contains(target) || target.contains(article));
    this.#lookIn(isNear ? NEAR_DELAY_MS : FAR_DELAY_MS);
  }

  /** @param {Range} range */
  async select(range) {
    await this.begun;
    const { reading } = this;
    const { passage, status } = reading;
    if (!(status.match || this.asked || mentionsCricket(passage.text))) return;
    const around = passage.spanOf(range) ? passage : await passageAround(range);
    if (around) await reading.select(range, around);
  }

  /** @param {number} delay */
  #lookIn(delay) {
    if (performance.now() + delay >= this.#lookAt) return;
    this.#lookAt = performance.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#look(), delay);
  }

  async #look() {
    // After a frame the page's styles are worked out, and reading them costs nothing.
    if (!document.hidden)
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    this.#lookAt = Infinity;
    const look = ++this.#looks;
    const { passage, element } = await findArticle();
    if (this.#signal.aborted || look !== this.#looks) return;
    if (
      passage.text &&
      passage.text === this.#previousText &&
      performance.now() < this.#staleUntil
    ) {
      this.#lookIn(NEAR_DELAY_MS);
      return;
    }
    this.#article = element;
    this.reading.read(passage, () => pageClues(this.#previousText === undefined, element));
  }
}
