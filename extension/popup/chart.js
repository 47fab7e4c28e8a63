/** The rise of an innings' score, shaded where a set of balls lies in it. */

import { html, svg } from "./dom.js";

/** @import { Placed } from "./balls.js" */

const WIDTH = 116;
const HEIGHT = 44;
const GAP = 6;
const THINNEST_SHADE = 1.5;
const NARROWEST_GAP = 4;
// A set this small is a few events, not a passage of play, and each is shown as a point.
const MOST_POINTS = 5;

/** @param {Placed[]} chosen */
export function drawChart(chosen) {
  const parts = [...Map.groupBy(chosen, ({ innings }) => innings)];
  const width = (WIDTH - GAP * (parts.length - 1)) / parts.length;
  const highest = Math.max(1, ...parts.map(([{ balls }]) => balls.at(-1)?.total ?? 0));
  const label = parts.map(
    ([{ name, total }, own]) =>
      `${own[0]?.ball.label} to ${own.at(-1)?.ball.label} of ${name}, ${total}`,
  );
  return html(
    "figure",
    { class: "chart", title: label.join("\n") },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label.join("; ") },
      ...parts.map(([innings, own], n) =>
        svg(
          "g",
          { transform: `translate(${n * (width + GAP)})` },
          ...drawInnings(innings, own, width, highest),
        ),
      ),
    ),
    html("figcaption", {}, parts.map(([{ total }]) => total).join(" & ")),
  );
}

/**
 * @param {Innings} innings
 * @param {Placed[]} own
 * @param {number} width
 * @param {number} highest The score at the top of the chart.
 */
function drawInnings({ balls }, own, width, highest) {
  /** @param {number} bowled */
  const x = (bowled) => Number(((bowled / balls.length) * width).toFixed(1));
  /** @param {number} bowled */
  const y = (bowled) =>
    Number((HEIGHT - ((balls[bowled - 1]?.total ?? 0) / highest) * (HEIGHT - 3)).toFixed(1));
  /** @type {(from: number, to: number) => string} */
  const curve = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, n) => `${x(from + n)} ${y(from + n)}`).join("L");
  /** @type {(from: number, to: number) => string} */
  const area = (from, to) =>
    `M${curve(from, to)}H${Math.max(x(to), x(from) + THINNEST_SHADE)}V${HEIGHT}H${x(from)}Z`;
  /** @type {(index: number, kind: string, r: number) => SVGElement} */
  const point = (index, kind, r) =>
    svg("circle", { class: kind, cx: x(index + 1), cy: y(index + 1), r });

  const passages = stretches(own, (NARROWEST_GAP / width) * balls.length);
  return [
    svg("path", { class: "ground", d: area(0, balls.length) }),
    svg("path", { class: "shade", d: passages.map(([from, to]) => area(from, to)).join("") }),
    svg("path", { class: "worm", d: `M${curve(0, balls.length)}` }),
    svg("path", {
      class: "worm own",
      d: passages.map(([from, to]) => `M${curve(from, to)}`).join(""),
    }),
    ...balls.flatMap(({ kind }, index) => (kind === "wicket" ? point(index, "fall", 1.5) : [])),
    ...(own.length > MOST_POINTS ? [] : own.map(({ index }) => point(index, "event", 2.4))),
  ];
}

/**
 * Join balls at most two overs apart, so that a batter's innings or a spell is one stretch.
 * @param {Placed[]} own
 * @param {number} unseen A gap of fewer balls than this would look like a flaw in the picture.
 */
function stretches(own, unseen) {
  /** @type {[from: number, to: number][]} */
  const found = [];
  let over = -Infinity;
  for (const { ball, index } of own) {
    const last = found.at(-1);
    if (last && (ball.over - over <= 2 || index - last[1] < unseen)) last[1] = index + 1;
    else found.push([index, index + 1]);
    over = ball.over;
  }
  return found;
}
