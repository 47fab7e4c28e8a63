/** One report's conversation with the daemon: its match, its links, selections and corrections. */

import { Failure } from "./daemon.js";
import { Passage } from "./passage.js";
import { View } from "./view.js";

/** @import { Surface } from "../popup/surface.js" */
/** @import { Phrase } from "./phrases.js" */

// Characters. More than a long sentence is being selected to be copied.
const LONGEST_SELECTION = 400;
// A request can time out while the daemon crawls to find a match, or links other tabs' reports.
const PATIENT_TRIES = 5;

/** Thrown in place of a reply that comes after the reader has left, or picked another match. */
class Superseded extends Error {}

export class Reading {
  /** @type {Status} */
  status = { state: "loading", message: "Finding the match…" };
  passage = new Passage([]);
  /** @type {() => Clues} */
  #clues = () => ({});
  /** @type {string | undefined} */
  #picked;
  #picks = 0;
  /** @type {string | undefined} The text that the daemon was last asked to link. */
  #sent;
  /** @type {Promise<void> | null} The attempt under way. It settles when it ends, well or badly. */
  #linking = null;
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
   * Link the report, or link it again if its text has changed. One attempt runs at a time, so a
   * page that keeps changing cannot swamp the daemon.
   * @param {Passage} passage
   * @param {() => Clues} clues
   */
  read(passage, clues) {
    this.passage = passage;
    this.#clues = clues;
    this.view.phrases.reanchor(passage);
    if (!this.#linking && passage.text !== this.#sent) this.#start();
  }

  /** @param {string} match The reader's own choice. */
  pick(match) {
    this.#picked = match;
    this.#picks += 1;
    this.#options.onPick?.(match);
    this.view.clear();
    this.#start();
  }

  /** Try again, if the last try ended for a reason that may have passed. */
  retry() {
    if (!this.#linking && ["unreachable", "failed"].includes(this.status.state)) this.#start();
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
    while (!this.status.match && this.#linking) await this.#linking;
    if (view.turn !== turn) return;
    const { state, match } = this.status;
    if (match) {
      const request = { match: match.id, text: passage.text, ...span };
      await this.#show(range, passage, this.#ask("link", request));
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
    await this.#show(range, passage, this.#ask("correct", request));
  }

  /**
   * @param {Range} range
   * @param {Passage} passage
   * @param {Promise<Link>} reply
   */
  async #show(range, passage, reply) {
    const { view } = this;
    const { turn } = view;
    try {
      const link = await reply;
      if (view.balls) await this.#loadBalls(view.balls.sheet.id, [link]);
      if (view.turn !== turn && !link.corrected) return;
      const phrase = { passage, link, range: passage.rangeOf(link), selected: true };
      // An underline says that linkd is sure.
      if (!link.card.doubtful) view.phrases.put(phrase);
      if (view.turn === turn) view.pin(phrase);
      this.#setReady();
    } catch (error) {
      if (view.turn === turn) view.pin({ range, status: Failure.from(error).status });
    }
  }

  #start() {
    const { view } = this;
    // While text that came late is linked, the links that are there go on working.
    if (!view.phrases.all.length) this.#set({ state: "loading", message: "Finding the match…" });
    this.#sent = this.passage.text;
    const linking = this.#link(this.passage)
      .catch((error) => {
        if (error instanceof Superseded) return;
        if (!view.balls && view.phrases.all.length) view.clear();
        this.#set(Failure.from(error).status);
      })
      .then(() => {
        if (this.#linking !== linking) return;
        this.#linking = null;
        if (this.passage.text !== this.#sent && !this.#options.signal.aborted) this.#start();
      });
    this.#linking = linking;
  }

  /** @param {Passage} passage */
  async #link(passage) {
    const { view } = this;
    const { text } = passage;
    const match = this.#picked ?? (await this.#identify(text));
    if (match !== view.balls?.sheet.id) {
      view.phrases.clear();
      view.balls = null;
      if (match) this.#set({ state: "loading", message: "Linking the report…" });
    }
    if (!match) return;
    const { links } = await this.#ask("annotate", { match, text, fetch: true }, PATIENT_TRIES);
    view.phrases.replace(passage, links, this.passage);
    // After the underlines, which need not wait for it. It comes sooner than a hover can open.
    await this.#loadBalls(match, links);
    this.#setReady();
  }

  /**
   * @param {string} text
   * @returns {Promise<string | null>} The match, or nothing once the status says why.
   */
  async #identify(text) {
    const identity = await this.#ask("identify", { text, ...this.#clues() }, PATIENT_TRIES);
    const { match, report, failed, message, candidates } = identity;
    if (!match) {
      const state = failed ? "failed" : report ? "unsure" : "not-report";
      this.#set({ state, message, candidates });
    }
    return match;
  }

  /**
   * Get the match's sheet, or get it again if a match in progress has moved on since.
   * @param {string} match
   * @param {Link[]} links
   */
  async #loadBalls(match, links) {
    if (this.view.balls?.cover(links)) return;
    // Imported only now, with all the code that draws links, which other pages never need.
    const [{ Balls }, sheet] = await this.#unlessSuperseded(
      Promise.all([import("../popup/balls.js"), this.#ask("match", { match })]),
    );
    this.view.balls = new Balls(sheet);
  }

  /**
   * Ask until there is an answer. The daemon holds each request for a few seconds while it crawls.
   * @template {keyof Routes} Route
   * @param {Route} route
   * @param {Routes[Route][0]} body
   * @param {number} tries How often it may time out.
   * @returns {Promise<Exclude<Routes[Route][1], Loading>>}
   */
  async #ask(route, body, tries = 1) {
    let reply;
    try {
      reply = await this.#unlessSuperseded(this.#options.ask(route, body));
    } catch (error) {
      if (Failure.from(error).code !== "timeout" || tries <= 1) throw error;
      return this.#ask(route, body, tries - 1);
    }
    if (!("state" in reply)) return /** @type {Exclude<typeof reply, Loading>} */ (reply);
    if (!this.status.match) this.#set({ state: "loading", message: "Fetching the commentary…" });
    return this.#ask(route, body, tries);
  }

  /**
   * @template Result
   * @param {Promise<Result>} pending
   */
  #unlessSuperseded(pending) {
    const picks = this.#picks;
    return pending.finally(() => {
      if (this.#options.signal.aborted || picks !== this.#picks) throw new Superseded();
    });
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
