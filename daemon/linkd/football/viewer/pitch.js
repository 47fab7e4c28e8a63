/** Draws the pitch and everything that moves on it. Lengths are metres. */

import { addShape, setAttributes, setText } from "./dom.js";

/** @import { Match, Point } from "./match.js" */

const MARGIN = 4.5;
const SHIRT = 1.35;

/**
 * @param {SVGSVGElement} svg
 * @param {Match} match
 * @param {(player: number) => void} onPick
 * @returns {(frame: number, time: number) => void}
 */
export function drawPitch(svg, match, onPick) {
  const { pitch, players, officials } = match.sheet;
  const [x, y] = [pitch.length / 2, pitch.width / 2];
  const view = [-x - MARGIN, -y - MARGIN, 2 * (x + MARGIN), 2 * (y + MARGIN)];
  setAttributes(svg, { viewBox: view.join(" ") });
  addShape(svg, "path", {
    class: "markings",
    d: markings(x, y, pitch.goal_width),
  });
  const offside = addShape(svg, "line", { class: "offside", y1: -y, y2: y });
  const pass = addShape(svg, "line", { class: "pass" });
  const referees = Array.from({ length: officials }, () =>
    addShape(svg, "circle", { class: "official", r: 0.7 }),
  );
  const markers = players.map((player, index) => {
    const group = addShape(svg, "g", { class: `player side-${player.team}` });
    addShape(group, "title", {}).textContent = match.name(index);
    // Squares and circles, so that colour is not all that tells the teams apart.
    const box = { x: -SHIRT, y: -SHIRT, width: 2 * SHIRT, height: 2 * SHIRT };
    addShape(group, "rect", {
      class: "shirt",
      ...box,
      rx: player.team ? 0.5 : SHIRT,
    });
    addShape(group, "text", { y: 0.55 }).textContent = `${player.number ?? ""}`;
    group.addEventListener("click", () => onPick(index));
    return { group, role: addShape(group, "text", { class: "role", y: 3 }) };
  });
  const ball = addShape(svg, "circle", { class: "ball" });
  const caption = addShape(svg, "text", { class: "caption", y: -12 });

  return (frame, time) => {
    const roles = match.roles(frame);
    const kick = match.kickInFlight(frame);
    const ballAt = match.ball(frame, time);
    markers.forEach(({ group, role }, index) => {
      place(group, match.person(index, frame, time));
      setText(role, roles[index] ?? "");
      group.classList.toggle("in-control", index === match.read(frame, "controller"));
      group.classList.toggle("receiver", index === kick?.receiver && !kick.shot);
    });
    for (const [index, referee] of referees.entries()) {
      place(referee, match.person(players.length + index, frame, time));
    }
    place(ball, ballAt);
    setAttributes(ball, { r: 0.65 + match.ballHeight(frame) / 15 });

    const goal = { x: players[kick?.player ?? 0]?.team ? -x : x, y: 0 };
    const target = kick && (kick.shot ? goal : match.person(kick.receiver, frame, time));
    place(pass, ballAt && target && { x: 0, y: 0 });
    if (ballAt && target) {
      setAttributes(pass, {
        x1: ballAt.x,
        y1: ballAt.y,
        x2: target.x,
        y2: target.y,
      });
    }

    const line = match.read(frame, "line");
    const gap = match.isGap(frame, time);
    place(offside, Number.isFinite(line) && !gap ? { x: line, y: 0 } : undefined);
    offside.classList.toggle("trap", match.trap(frame) !== undefined);
    setText(caption, gap ? "Nothing was tracked here" : "");
  };
}

/**
 * @param {Element} shape
 * @param {Point | undefined} point
 */
function place(shape, point) {
  setAttributes(shape, { display: point ? "inline" : "none" });
  if (point) setAttributes(shape, { transform: `translate(${point.x} ${point.y})` });
}

/**
 * @param {number} x Half the length.
 * @param {number} y Half the width.
 * @param {number} goalWidth
 */
function markings(x, y, goalWidth) {
  const ends = [-1, 1].map((end) => {
    const box = (/** @type {number} */ depth, /** @type {number} */ width) =>
      `M${end * x} ${-width / 2}h${-end * depth}v${width}h${end * depth}`;
    const arc = `M${end * (x - 16.5)} -7.3a9.15 9.15 0 0 ${end < 0 ? 1 : 0} 0 14.6`;
    const spot = `M${end * (x - 11) - 0.15} 0h0.3`;
    return box(16.5, 40.32) + box(5.5, 18.32) + box(-2, goalWidth) + arc + spot;
  });
  const centre = `M0 ${-y}V${y}M-9.15 0a9.15 9.15 0 1 0 18.3 0a9.15 9.15 0 1 0 -18.3 0`;
  return `M${-x} ${-y}H${x}V${y}H${-x}Z${centre}${ends.join("")}`;
}
