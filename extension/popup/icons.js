/** Icons are drawn, since a reader's fonts may lack the characters. */

import { svg } from "./dom.js";

const PATHS = {
  back: "M7.5 2.5 4 6l3.5 3.5",
  forward: "M4.5 2.5 8 6 4.5 9.5",
  close: "m2.5 2.5 7 7m0-7-7 7",
  out: "M4 3h5v5M9 3 3 9",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 12 12", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
