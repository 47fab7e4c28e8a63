/** A match sheet, which finds its balls by id and shows the links to them. */

import { LinkCard } from "./link.js";

/** @typedef {{ball: Ball, innings: Innings, index: number}} Placed `index` is within the innings. */

export class Balls {
  /** @type {Map<string, Placed>} */
  #byId = new Map();

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    for (const innings of sheet.innings) {
      for (const [index, ball] of innings.balls.entries()) {
        this.#byId.set(ball.id, { ball, innings, index });
      }
    }
  }

  /** @param {string[]} ids */
  find(ids) {
    return ids.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /**
   * @param {Link} link
   * @param {import("./card.js").Card} card
   * @param {(choice: Choice) => void} [correct]
   */
  show(link, card, correct) {
    new LinkCard(card, this, link, correct).show();
  }

  /**
   * Whether the sheet has every ball of these links.
   * @param {Link[]} links
   */
  cover(links) {
    return links
      .flatMap((link) => [link, ...link.alternatives])
      .every(({ balls }) => balls.every((id) => this.#byId.has(id)));
  }
}
