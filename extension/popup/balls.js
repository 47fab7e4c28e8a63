/** A match sheet, with its balls found by id. */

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
   * Whether the sheet has every ball of these links.
   * @param {Link[]} links
   */
  cover(links) {
    return links
      .flatMap((link) => [link, ...link.alternatives])
      .every(({ balls }) => balls.every((id) => this.#byId.has(id)));
  }
}
