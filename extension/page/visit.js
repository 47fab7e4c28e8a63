/** linkd at work on one address, until the reader leaves it. */

import { announce, ask } from "../browser/relay.js";
import { rememberPick } from "../browser/settings.js";
import { Surface } from "../popup/surface.js";
import { Toast } from "../popup/toast.js";
import { Reading } from "../reading/reading.js";
import { watchSelection } from "../reading/selection.js";
import { findArticle, passageAround } from "./article.js";
import { mentionsCricket, pageClues } from "./clues.js";

// Between two looks at a changing page: at least this long, and ten times what a look takes.
const LOOK_DELAY_MS = 150;
const REST_PER_LOOK = 10;
// Characters. A clock or a score that changes outside the article is shorter, and is ignored.
const SHORTEST_ADDITION = 80;
// A site changes its address before its text. For this long, the last page's text is passed over.
const STALE_MS = 1500;

const surface = new Surface(chrome.runtime.getURL("popup/card.css"));

export class Visit {
  /** Whether the reader asked for this page to be linked, and so expects to hear of any trouble. */
  #asked = false;
  /** @type {Element | null} */
  #article = null;
  #lookIsDue = false;
  #lookTookMs = 0;
  #looks = 0;
  #staleUntil = performance.now() + STALE_MS;
  #previousText;
  #signal;
  #toast;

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
    this.#toast = new Toast(surface, (id) => this.reading.pick(id), signal);
    /** @type {Reading} */
    this.reading = new Reading({
      ask,
      surface,
      signal,
      match,
      onPick: (id) => rememberPick(address, id),
      onStatus: (status) => {
        announce(status);
        this.#toast.show(status, this.#asked);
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

  speakUp() {
    this.#asked = true;
    this.#toast.show(this.reading.status, true);
  }

  /** @param {MutationRecord[]} changes */
  notice(changes) {
    if (this.#lookIsDue) return;
    const article = this.#article;
    const matters =
      article?.isConnected === false ||
      changes.some((change) => article?.contains(change.target) || mayAddProse(change)) ||
      this.reading.view.phrases.all.some(({ range, selected }) => range.collapsed && !selected);
    if (matters) this.#lookSoon();
  }

  /** @param {Range} range */
  async select(range) {
    await this.begun;
    const { reading } = this;
    const { passage, status } = reading;
    if (!(status.match || this.#asked || mentionsCricket(passage.text))) return;
    const around = passage.spanOf(range) ? passage : await passageAround(range);
    if (around) await reading.select(range, around);
  }

  #lookSoon() {
    this.#lookIsDue = true;
    setTimeout(() => this.#look(), Math.max(LOOK_DELAY_MS, REST_PER_LOOK * this.#lookTookMs));
  }

  async #look() {
    // After a frame the page's styles are worked out, and reading them costs nothing.
    if (!document.hidden) {
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    }
    this.#lookIsDue = false;
    const began = performance.now();
    const look = ++this.#looks;
    const { passage, element } = await findArticle();
    this.#lookTookMs = document.hidden ? 0 : performance.now() - began;
    if (this.#signal.aborted || look !== this.#looks) return;
    if (
      passage.text &&
      passage.text === this.#previousText &&
      performance.now() < this.#staleUntil
    ) {
      this.#lookSoon();
      return;
    }
    this.#article = element;
    this.reading.read(passage, () => pageClues(this.#previousText === undefined, element));
  }
}

/** @param {MutationRecord} change */
function mayAddProse({ type, target, addedNodes }) {
  const nodes = type === "childList" ? [...addedNodes] : [target];
  return nodes.some(({ textContent }) => (textContent?.length ?? 0) >= SHORTEST_ADDITION);
}
