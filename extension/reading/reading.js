/** One report's conversation with the daemon: its match, its links, selections and corrections. */

import { Balls } from "../popup/balls.js";
import { Failure } from "./daemon.js";
import { Passage } from "./passage.js";
import { View } from "./view.js";

/** @import { Surface } from "../popup/surface.js" */
/** @import { Phrase } from "./phrases.js" */

// Characters. More than a long sentence is being selected to be copied.
const LONGEST_SELECTION = 400;
// Finding a match can take a few crawls, which go on when a request times out.
const IDENTIFY_TRIES = 5;

export class Reading {
  /** @type {Status} */
  status = { state: "loading", message: "Finding the match…" };
  passage = new Passage([]);
  /** @type {() => Clues} */
  #clues = () => ({});
  /** @type {string | undefined} */
  #picked;
  /** Settles when the latest attempt to read the report has ended, well or badly. */
  #attempt = Promise.resolve();
  #attempts = 0;
  #options;

  /**
   * @param {object} options
   * @param {Ask} options.ask
   * @param {Surface} options.surface
   * @param {AbortSignal} options.signal
   * @param {(status: Status) => void} options.onStatus
   * @param {(match: string) => void} [options.onPick]
   * @param {string | undefined} [options.match] The match, where it is known already.
   */
  constructor(options) {
    this.#options = options;
    this.#picked = options.match;
    this.view = new View(options.surface, options.signal, {
      correct: (phrase, choice) => this.#correct(phrase, choice),
      pick: (match) => this.pick(match),
    });
  }

  /**
   * Link the report, or link it again if its text has changed.
   * @param {Passage} passage
   * @param {() => Clues} clues
   */
  read(passage, clues) {
    const isSame = this.#attempts > 0 && passage.text === this.passage.text;
    this.passage = passage;
    this.#clues = clues;
    if (isSame) this.view.phrases.reanchor(passage);
    else this.#start();
  }

  /** @param {string} match The reader's own choice. */
  pick(match) {
    this.#picked = match;
    this.#options.onPick?.(match);
    this.view.clear();
    this.#start();
  }

  /** Try again, if the last try ended for a reason that may have passed. */
  retry() {
    if (["unreachable", "failed"].includes(this.status.state)) this.#start();
  }

  /**
   * Link a selection, or say beside it why that cannot be done.
   * @param {Range} range
   * @param {Passage} passage The text around it.
   */
  async select(range, passage = this.passage) {
    const span = passage.spanOf(range);
    if (!span || span.end - span.start > LONGEST_SELECTION) return;
    const { view } = this;
    view.close();
    const { turn } = view;
    if (this.status.state === "loading") view.pin({ range, status: this.status });
    this.retry();
    for (let awaited; !this.status.match && awaited !== this.#attempt; ) {
      awaited = this.#attempt;
      await awaited;
    }
    if (view.turn !== turn) return;
    const { state, match } = this.status;
    if (match) {
      const request = { match: match.id, text: passage.text, ...span };
      await this.#show(range, passage, this.#options.ask("link", request));
    } else if (state === "not-report") {
      view.close();
    } else {
      view.pin({ range, status: this.status });
    }
  }

  /**
   * @param {Phrase} phrase
   * @param {Choice} choice
   */
  async #correct({ passage, link: { start, end }, range }, choice) {
    const match = this.view.balls?.sheet.id;
    if (!match) return;
    const request = { match, text: passage.text, start, end, choice };
    await this.#show(range, passage, this.#options.ask("correct", request));
  }

  /**
   * @param {Range} range
   * @param {Passage} passage
   * @param {Promise<Link>} reply
   */
  async #show(range, passage, reply) {
    const { view } = this;
    const { turn } = view;
    const attempt = this.#attempts;
    try {
      const link = await reply;
      if (!this.#isCurrent(attempt)) return;
      if (view.balls && !view.balls.cover([link])) await this.#load(view.balls.sheet.id, attempt);
      if (!this.#isCurrent(attempt) || (view.turn !== turn && !link.corrected)) return;
      const phrase = { passage, link, range: passage.rangeOf(link), selected: true };
      view.phrases.put(phrase);
      if (view.turn === turn) view.pin(phrase);
      this.#setReady();
    } catch (error) {
      if (view.turn === turn) view.pin({ range, status: Failure.from(error).status });
    }
  }

  #start() {
    const attempt = ++this.#attempts;
    // While text that came late is linked, the links that are there go on working.
    if (!this.view.phrases.all.length)
      this.#set({ state: "loading", message: "Finding the match…" });
    this.#attempt = this.#link(attempt).catch((error) => {
      if (this.#isCurrent(attempt)) this.#set(Failure.from(error).status);
    });
  }

  /** @param {number} attempt */
  async #link(attempt) {
    const { view } = this;
    const { text } = this.passage;
    const match = this.#picked ?? (await this.#identify(text, attempt));
    if (!this.#isCurrent(attempt)) return;
    if (match !== view.balls?.sheet.id) {
      view.phrases.clear();
      view.balls = null;
      if (!match) return;
      this.#set({ state: "loading", message: "Fetching the commentary…" });
      await this.#load(match, attempt);
      if (!this.#isCurrent(attempt)) return;
    }
    if (!match) return;
    const { links } = await this.#options.ask("annotate", { match, text });
    // A match in progress may have moved on since its sheet was sent.
    if (!view.balls?.cover(links)) await this.#load(match, attempt);
    if (!this.#isCurrent(attempt)) return;
    view.phrases.replace(this.passage, links);
    this.#setReady();
  }

  /**
   * @param {string} text
   * @param {number} attempt
   * @param {number} tries
   * @returns {Promise<string | null>} The match, or nothing once the status says why.
   */
  async #identify(text, attempt, tries = IDENTIFY_TRIES) {
    let identity;
    try {
      identity = await this.#options.ask("identify", { text, ...this.#clues() });
    } catch (error) {
      if (Failure.from(error).code !== "timeout" || tries <= 1) throw error;
      return this.#identify(text, attempt, tries - 1);
    }
    const { match, report, failed, message, candidates } = identity;
    if (!match && this.#isCurrent(attempt)) {
      const state = failed ? "failed" : report ? "unsure" : "not-report";
      this.#set({ state, message, candidates });
    }
    return match;
  }

  /**
   * The daemon holds each request for a few seconds while it crawls, so this loop is slow.
   * @param {string} match
   * @param {number} attempt
   */
  async #load(match, attempt) {
    while (this.#isCurrent(attempt)) {
      const sheet = await this.#options.ask("match", { match });
      if ("state" in sheet) continue;
      if (this.#isCurrent(attempt)) this.view.balls = new Balls(sheet);
      return;
    }
  }

  /** @param {number} attempt */
  #isCurrent(attempt) {
    return attempt === this.#attempts && !this.#options.signal.aborted;
  }

  #setReady() {
    if (!this.view.balls) return;
    const { id, title, date, format, event, result, notice = "" } = this.view.balls.sheet;
    const match = { id, title, date, format, event, result };
    this.#set({ state: "ready", message: notice, match, links: this.view.phrases.all.length });
  }

  /** @param {Status} status */
  #set(status) {
    this.status = status;
    this.#options.onStatus(status);
  }
}
