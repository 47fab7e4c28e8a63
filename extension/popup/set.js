/** A set of balls: summed up, or listed in full. */

import { drawRow } from "./ball.js";
import { drawChart } from "./chart.js";
import { html } from "./dom.js";
import { drawStrip } from "./strip.js";

/** @import { Open } from "./ball.js" */
/** @import { Balls } from "./balls.js" */

// Rows are added as the reader nears the end, since a day of a Test has over 500.
const ROWS_AT_ONCE = 60;
const NEAR_END_PX = 800;

/**
 * @param {Balls} balls
 * @param {Choice} choice
 * @param {Open} open
 */
export function drawSet(balls, { label, card, balls: ids }, open) {
  const chosen = balls.find(ids);
  const moments = balls.find(card.moments).map(({ ball }) => drawRow(ball, open));
  return html(
    "div",
    { class: "body" },
    html(
      "div",
      { class: "set-head" },
      html("h2", {}, label),
      html("p", { class: "headline" }, card.headline),
      html("p", { class: "detail" }, card.detail),
      drawChart(chosen),
    ),
    drawStrip(
      chosen.map(({ ball }) => ball),
      open,
    ),
    html("ul", { class: "rows moments", "aria-label": "Key moments" }, ...moments),
  );
}

/**
 * @param {Balls} balls
 * @param {Choice} choice
 * @param {Open} open
 */
export function drawList(balls, choice, open) {
  const chosen = balls.find(choice.balls);
  const spansInnings = chosen[0]?.innings !== chosen.at(-1)?.innings;
  const list = html("ul", { class: "rows", "aria-label": "All the balls" });
  const body = html("div", { class: "body list" }, list);
  let drawn = 0;

  function drawMore() {
    for (const { ball, innings } of chosen.slice(drawn, drawn + ROWS_AT_ONCE)) {
      if (spansInnings && innings !== chosen[drawn - 1]?.innings) {
        list.append(html("li", { class: "divider" }, innings.name));
      }
      list.append(drawRow(ball, open));
      drawn += 1;
    }
  }

  body.addEventListener("scroll", () => {
    if (body.scrollHeight - body.scrollTop - body.clientHeight < NEAR_END_PX) drawMore();
  });
  drawMore();
  return body;
}
