/** One ball: in full with its over, or as a row of a list. */

import { button, html } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Placed } from "./balls.js" */
/** @typedef {(id: string) => void} Open */

/**
 * @param {Placed} placed
 * @param {Open} open
 * @param {string[]} linked The balls that the phrase means, which are marked in the over.
 */
export function drawBall(placed, open, linked) {
  const { ball, innings } = placed;
  const score = `${ball.total}/${ball.wickets}`;
  const where = [ball.label, innings.name, ball.day && `day ${ball.day}`].filter(Boolean);
  return [
    html(
      "div",
      { class: "body" },
      html(
        "div",
        { class: "ball-head" },
        badge(ball),
        html("div", { class: "title" }, html("h2", {}, ball.players), html("p", {}, score)),
        html(
          "div",
          { class: "where" },
          html("p", {}, where.join(" · ")),
          html("p", {}, ball.situation),
        ),
      ),
      html("p", { class: "commentary" }, ball.text, ball.generated && generatedTag()),
      ...(ball.dismissals ?? []).map((line) => html("p", { class: "fact dismissal" }, line)),
      ...(ball.notes ?? []).map((line) => html("p", { class: "fact" }, line)),
    ),
    drawOver(placed, open, linked),
  ];
}

/**
 * @param {Ball} ball
 * @param {Open} open
 */
export function drawRow(ball, open) {
  const title = ball.dismissals?.[0] ?? ball.notes?.[0] ?? ball.players;
  return html(
    "li",
    {},
    button(
      { class: "row" },
      () => open(ball.id),
      badge(ball),
      html("span", { class: "row-title" }, title),
      html("span", { class: "row-label" }, ball.label),
      html("span", { class: "row-text" }, ball.text, ball.generated && generatedTag()),
    ),
  );
}

/**
 * @param {Ball} ball
 * @param {Open} open
 * @param {import("./dom.js").Attributes} attributes
 */
export function drawChip(ball, open, attributes = {}) {
  const label = spoken(ball);
  return button(
    { class: "chip", "data-key": ball.id, "aria-label": label, title: label, ...attributes },
    () => open(ball.id),
    badge(ball),
  );
}

/** @param {Ball} ball */
export function spoken({ label, players, outcome }) {
  return `${label} ${players}, ${outcome}`;
}

/** @param {Ball} ball */
function badge({ kind, mark, outcome }) {
  return html(
    "span",
    { class: `badge ${kind}`, role: "img", "aria-label": outcome, title: outcome },
    mark,
  );
}

function generatedTag() {
  const title = "There is no commentary for this ball. This line is made from the score.";
  return html("small", { class: "tag", title }, "generated");
}

/**
 * @param {Placed} placed
 * @param {Open} open
 * @param {string[]} linked
 */
function drawOver({ ball, innings, index }, open, linked) {
  /**
   * @param {number} by
   * @param {"back" | "forward"} name
   * @param {string} label
   */
  function stepper(by, name, label) {
    const next = innings.balls[index + by];
    const attributes = {
      class: "step",
      "data-key": name,
      "aria-label": label,
      title: label,
      disabled: !next,
    };
    return button(attributes, () => next && open(next.id), icon(name));
  }

  const chips = innings.balls
    .filter(({ over }) => over === ball.over)
    .map((other) =>
      drawChip(other, open, {
        "aria-current": other === ball,
        "data-linked": linked.includes(other.id),
      }),
    );
  return html(
    "div",
    { class: "over", role: "group", "aria-label": `Over ${ball.over}` },
    stepper(-1, "back", "Previous ball"),
    html("div", { class: "chips" }, ...chips),
    stepper(1, "forward", "Next ball"),
  );
}
