/** The forms that put a wrong label right, for the next training. */

import { byId, setText } from "./dom.js";
import { NOBODY } from "./match.js";
import { ask } from "./server.js";

/** @import { Match } from "./match.js" */

const GOALKEEPER = "GK";

/**
 * @param {Match} match
 * @param {() => number} currentFrame
 * @param {() => void} onChange
 */
export function offerCorrections(match, currentFrame, onChange) {
  const player = byId("role-player", HTMLSelectElement);
  const role = byId("role", HTMLSelectElement);
  const receiver = byId("receiver", HTMLSelectElement);
  const trap = byId("trap", HTMLSelectElement);
  const names = Object.entries(match.sheet.roleNames).filter(([code]) => code !== GOALKEEPER);
  role.append(...names.map(([code, name]) => new Option(`${name} (${code})`, code)));

  const showRole = () => {
    role.value = match.roles(currentFrame())[Number(player.value)] ?? "";
  };
  player.addEventListener("change", showRole);

  onSubmit("role-form", async (frame) => {
    await save({ kind: "role", frame, player: Number(player.value), role: role.value });
    match.sheet.lineUps = (await (await ask("match")).json()).lineUps;
  });
  onSubmit("receiver-form", async (frame) => {
    const kick = match.lastKick(frame);
    if (!kick) throw new Error("Nobody has kicked the ball yet.");
    await save({
      kind: "receiver",
      frame: kick.frame,
      receiver: Number(receiver.value),
    });
    Object.assign(kick, { receiver: Number(receiver.value), probability: 1 });
    kick.shot &&= kick.receiver === NOBODY;
  });
  onSubmit("trap-form", async (frame) => {
    const attackers = match.read(frame, "attackers");
    if (attackers === NOBODY) throw new Error("Neither team is defending yet.");
    const moment = match.trap(frame) ?? { frame, team: 1 - attackers };
    await save({ kind: "trap", ...moment, trap: trap.value === "yes" });
  });

  /**
   * @param {string} id
   * @param {(frame: number) => Promise<void>} correct
   */
  function onSubmit(id, correct) {
    byId(id, HTMLFormElement).addEventListener("submit", async (event) => {
      event.preventDefault();
      const notice = byId("notice", HTMLElement);
      notice.textContent = "";
      notice.textContent = await correct(currentFrame()).then(
        () => "Saved. It joins the training set when you next run linkd football train.",
        (error) => error.message,
      );
      onChange();
    });
  }

  /**
   * Sets the forms to the labels of the frame on show.
   * @param {number} [chosen] The player whose role to show.
   */
  return function fill(chosen = Number(player.value)) {
    const frame = currentFrame();
    const option = (/** @type {number} */ index) => new Option(match.name(index), `${index}`);
    const outfield = Object.entries(match.roles(frame))
      .filter(([, code]) => code !== GOALKEEPER)
      .map(([index]) => Number(index));
    player.replaceChildren(...outfield.map(option));
    if (outfield.includes(chosen)) player.value = `${chosen}`;
    showRole();

    const kick = match.lastKick(frame);
    setText(byId("kicker", HTMLElement), match.name(kick?.player ?? NOBODY));
    const mates = kick ? matesInView(match, kick.player, kick.frame) : [];
    receiver.replaceChildren(new Option("nobody", `${NOBODY}`), ...mates.map(option));
    receiver.value = `${kick && !kick.shot ? kick.receiver : NOBODY}`;
    trap.value = match.trap(frame) ? "yes" : "no";
  };
}

/** @param {object} label */
function save(label) {
  return ask("correct", { label });
}

/**
 * @param {Match} match
 * @param {number} kicker
 * @param {number} frame
 */
function matesInView(match, kicker, frame) {
  const { players } = match.sheet;
  return [...players.keys()].filter(
    (index) =>
      index !== kicker &&
      players[index]?.team === players[kicker]?.team &&
      match.person(index, frame, match.read(frame, "time")),
  );
}
