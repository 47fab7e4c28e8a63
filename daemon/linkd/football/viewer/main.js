import { showCommentary } from "./commentary.js";
import { offerCorrections } from "./corrections.js";
import { byId } from "./dom.js";
import { Match } from "./match.js";
import { drawPitch } from "./pitch.js";
import { Playback } from "./playback.js";
import { ask } from "./server.js";
import { showStatus } from "./status.js";

// A replay starts this long before its moment began.
const LEAD_IN_S = 3;

/** @param {Match} match */
function watch(match) {
  const [home, away] = match.sheet.teams;
  document.title = `${home} v ${away} · linkd football`;
  byId("home", HTMLElement).textContent = home;
  byId("away", HTMLElement).textContent = away;

  const playback = new Playback(match, draw);
  const fillForms = offerCorrections(match, () => playback.frame, draw);
  const drawPlay = drawPitch(byId("pitch", SVGSVGElement), match, (player) => {
    playback.pause();
    fillForms(player);
  });
  const showLines = showCommentary(match.sheet.lines, (line) => {
    playback.seek(line.began - LEAD_IN_S);
    playback.play();
  });
  for (const type of ["pointerdown", "focusin"]) {
    for (const form of document.forms) form.addEventListener(type, () => playback.pause());
  }

  function draw() {
    const { frame, time } = playback;
    drawPlay(frame, time);
    showLines(frame);
    showStatus(match, frame, time);
    if (!playback.playing) fillForms();
  }

  draw();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.play();
}

try {
  const [sheet, frames] = await Promise.all([ask("match"), ask("frames")]);
  watch(new Match(await sheet.json(), new Float32Array(await frames.arrayBuffer())));
} catch (error) {
  byId("score", HTMLElement).textContent = error instanceof Error ? error.message : `${error}`;
}
