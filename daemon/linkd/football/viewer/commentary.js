/** The lines said so far, and the score and substitutions that follow from them. */

import { byId, setText } from "./dom.js";
import { countUntil } from "./match.js";

/** @import { Line } from "./match.js" */

const MAJOR = 8;

/**
 * @param {Line[]} lines
 * @param {(line: Line) => void} onReplay
 * @returns {(frame: number) => void}
 */
export function showCommentary(lines, onReplay) {
  const list = byId("lines", HTMLOListElement);
  let shown = -1;
  return (frame) => {
    const count = countUntil(lines, frame);
    if (count === shown) return;
    shown = count;
    while (list.childElementCount > count) list.firstElementChild?.remove();
    for (const line of lines.slice(list.childElementCount, count)) {
      list.prepend(entry(line, onReplay));
    }
    setText(byId("score", HTMLElement), (lines[count - 1]?.score ?? [0, 0]).join(" – "));
    setText(byId("caveat", HTMLElement), lines[count - 1]?.caveat ?? "");
    const changes = lines.slice(0, count).filter((line) => line.kind === "substitution");
    byId("substitutions", HTMLElement).replaceChildren(...changes.reverse().map(change));
  };
}

/**
 * @param {Line} line
 * @param {(line: Line) => void} onReplay
 */
function entry(line, onReplay) {
  const item = document.createElement("li");
  const button = item.appendChild(document.createElement("button"));
  button.className = `side-${line.side}`;
  button.classList.toggle("major", line.importance >= MAJOR);
  button.appendChild(document.createElement("time")).textContent = line.clock;
  button.appendChild(document.createElement("span")).textContent = line.text;
  button.addEventListener("click", () => onReplay(line));
  return item;
}

/** @param {Line} line */
function change(line) {
  const item = document.createElement("li");
  item.textContent = `${line.clock} ${line.player} on${line.other ? ` for ${line.other}` : ""}`;
  return item;
}
