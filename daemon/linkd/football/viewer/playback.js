/** The match's clock on the page: play, pause, speed and seek. */

import { byId, setText } from "./dom.js";

/** @import { Match } from "./match.js" */

// A hidden tab draws nothing, and should not come back to a match that ran on without it.
const LONGEST_STEP_S = 0.25;
// A long stretch without tracking is shown for this long, and then skipped.
const GAP_SHOWN_S = 2;

export class Playback {
  #button = byId("play", HTMLButtonElement);
  #slider = byId("seek", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #request = 0;
  #match;
  #onTime;

  /**
   * @param {Match} match
   * @param {() => void} onTime
   */
  constructor(match, onTime) {
    this.#match = match;
    this.#onTime = onTime;
    this.time = match.start;
    Object.assign(this.#slider, { min: match.start, max: match.end });
    this.#button.addEventListener("click", () => (this.playing ? this.pause() : this.play()));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
  }

  get playing() {
    return this.#request !== 0;
  }

  get frame() {
    return this.#match.frameAt(this.time);
  }

  play() {
    if (this.playing) return;
    if (this.time >= this.#match.end) this.seek(this.#match.start);
    setText(this.#button, "Pause");
    this.#schedule(performance.now());
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    setText(this.#button, "Play");
    this.#onTime();
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.#match.start), this.#match.end);
    this.#slider.valueAsNumber = this.time;
    this.#onTime();
  }

  /** @param {number} last When the last picture was drawn, in milliseconds. */
  #schedule(last) {
    this.#request = requestAnimationFrame((now) => {
      const step = Math.min(Math.max(now - last, 0) / 1000, LONGEST_STEP_S);
      const { frame } = this;
      const waited = this.time - this.#match.read(frame, "time") > GAP_SHOWN_S;
      this.#schedule(now);
      this.seek(
        waited ? this.#match.read(frame + 1, "time") : this.time + step * Number(this.#speed.value),
      );
      if (this.time >= this.#match.end) this.pause();
    });
  }
}
