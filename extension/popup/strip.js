/** The balls of a set in a row. Height, marks and stripes tell the outcomes apart, as well as colour. */

import { drawChip, spoken } from "./ball.js";
import { html, svg } from "./dom.js";

/** @import { Open } from "./ball.js" */

const MOST_CHIPS = 10;
// In the picture's own units, which are pixels at the card's usual width.
const WIDTH = 328;
const HEIGHT = 42;
const TALLEST_BAR = 30;
const THINNEST_BAR = 1.6;
const MARK_WIDTH = 6;

/** Later kinds are drawn over earlier ones where a long set crowds them. */
const KINDS = ["dot", "run", "extra", "four", "six", "wicket"];
const MARKED = ["wicket", "six", "four"];

/**
 * @param {Ball[]} balls
 * @param {Open} open
 */
export function drawStrip(balls, open) {
  if (balls.length > MOST_CHIPS) return drawSlider(balls, open);
  const chips = balls.map((ball) => drawChip(ball, open, { "data-label": ball.label }));
  return html("div", { class: "strip chips", role: "group", "aria-label": "The balls" }, ...chips);
}

/**
 * @param {Ball[]} balls
 * @param {Open} open
 */
function drawSlider(balls, open) {
  const pitch = WIDTH / balls.length;
  const cursor = svg("rect", {
    class: "cursor",
    width: Math.max(pitch, 3),
    height: HEIGHT,
    rx: 1.5,
  });
  const readout = html("p", { class: "readout" });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    cursor,
    ...bars(balls),
    ...marks(balls),
  );
  const ends = [balls[0], balls.at(-1)].map((ball) => html("span", {}, ball?.label));
  const slider = html(
    "div",
    {
      class: "strip slider",
      role: "slider",
      tabindex: 0,
      "aria-label": "The balls. Press Enter to open one.",
      "aria-valuemin": 1,
      "aria-valuemax": balls.length,
    },
    picture,
    html("p", { class: "ends" }, ...ends),
    readout,
  );
  let current = 0;

  /** @param {number} index */
  function moveTo(index) {
    current = Math.min(Math.max(index, 0), balls.length - 1);
    const ball = balls[current];
    readout.textContent = ball ? spoken(ball) : "";
    cursor.setAttribute("x", String((current + 0.5) * pitch - Math.max(pitch, 3) / 2));
    slider.setAttribute("aria-valuenow", String(current + 1));
    slider.setAttribute("aria-valuetext", readout.textContent);
  }

  /** @param {MouseEvent} event */
  function point({ clientX }) {
    const { left, width } = picture.getBoundingClientRect();
    const index = Math.floor(((clientX - left) / width) * balls.length);
    // A bar thinner than the pointer can aim at draws it in, if it is one that readers look for.
    const reach = Math.floor(THINNEST_BAR / pitch);
    const from = Math.max(index - reach, 0);
    const near = balls.slice(from, index + reach + 1);
    const found = MARKED.map((kind) => near.findIndex((ball) => ball.kind === kind)).find(
      (n) => n >= 0,
    );
    moveTo(found === undefined ? index : from + found);
  }

  const openCurrent = () => open(balls[current]?.id ?? "");
  slider.addEventListener("mousemove", point);
  slider.addEventListener("click", (event) => {
    point(event);
    openCurrent();
  });
  slider.addEventListener("keydown", (event) => {
    /** @type {Record<string, number>} */
    const moves = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: balls.length };
    const index = moves[event.key];
    if (index !== undefined) moveTo(index);
    else if (event.key === "Enter") openCurrent();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  moveTo(0);
  return slider;
}

/** @param {Ball} ball */
function heightOf({ kind, runs }) {
  return kind === "wicket" ? TALLEST_BAR : 2 + (Math.min(runs, 6) * (TALLEST_BAR - 4)) / 6;
}

/**
 * One path for each kind, so that a day of a Test costs no more elements than an over.
 * @param {Ball[]} balls
 */
function bars(balls) {
  const pitch = WIDTH / balls.length;
  const width = Math.min(Math.max(pitch * 0.72, THINNEST_BAR), 12);
  return KINDS.map((kind) => {
    const strokes = balls.map((ball, index) =>
      ball.kind === kind
        ? `M${((index + 0.5) * pitch).toFixed(1)} ${HEIGHT}v${-heightOf(ball).toFixed(1)}`
        : "",
    );
    return svg("path", { class: `bar ${kind}`, d: strokes.join(""), "stroke-width": width });
  });
}

/**
 * "W", "6" and "4" over their bars, as far as there is room.
 * @param {Ball[]} balls
 */
function marks(balls) {
  /** @type {number[]} */
  const taken = [];
  return MARKED.flatMap((kind) =>
    balls.flatMap((ball, index) => {
      const x = ((index + 0.5) * WIDTH) / balls.length;
      if (ball.kind !== kind || taken.some((other) => Math.abs(other - x) < MARK_WIDTH)) return [];
      taken.push(x);
      return svg("text", { class: `mark ${kind}`, x, y: HEIGHT - heightOf(ball) - 3 }, ball.mark);
    }),
  );
}
