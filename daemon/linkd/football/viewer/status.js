/** The clock, and what the rules and models make of this frame, in words. */

import { byId, setText } from "./dom.js";

/** @import { Match } from "./match.js" */

/**
 * @param {Match} match
 * @param {number} frame
 * @param {number} time
 */
export function showStatus(match, frame, time) {
  const seconds = Math.floor(match.read(frame, "clock") + time - match.read(frame, "time"));
  const due = match.read(frame, "whistleDue");
  const clock = seconds > due ? `${Math.floor(due / 60)}+${mmss(seconds - due)}` : mmss(seconds);
  const texts = {
    clock,
    controller: match.name(match.read(frame, "controller")),
    prediction: prediction(match, frame),
    line: offsideLine(match, frame),
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id, HTMLElement), text);
  byId("seek", HTMLInputElement).ariaValueText = clock;
}

/** @param {number} seconds */
function mmss(seconds) {
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * @param {Match} match
 * @param {number} frame
 */
function prediction(match, frame) {
  const kick = match.kickInFlight(frame);
  if (!kick) return "none";
  if (kick.shot) return `a shot by ${match.name(kick.player)}`;
  return `to ${match.name(kick.receiver)} (${Math.round(100 * kick.probability)}%)`;
}

/**
 * @param {Match} match
 * @param {number} frame
 */
function offsideLine(match, frame) {
  const line = match.read(frame, "line");
  if (!Number.isFinite(line)) return "not seen";
  const metres = Math.max(0, Math.round(match.sheet.pitch.length / 2 - Math.abs(line)));
  return `${metres} m from goal${match.trap(frame) ? ", trap on" : ""}`;
}
