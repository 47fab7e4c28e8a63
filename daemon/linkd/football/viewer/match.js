/** The match as sheet.py packs it, and its state at any moment. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{team: number, number: number | null, name: string | null}} Player
 * @typedef {{frame: number, roles: Record<number, string>}} LineUp
 * @typedef {object} Kick
 * @property {number} frame
 * @property {number} until
 * @property {number} player
 * @property {number} receiver
 * @property {number} probability
 * @property {boolean} shot
 * @typedef {object} Line
 * @property {number} frame
 * @property {number} time
 * @property {number} began
 * @property {number} side
 * @property {number} importance
 * @property {number[]} score
 * @property {string} caveat
 * @property {string} clock
 * @property {string} kind
 * @property {string} text
 * @property {string | null} player
 * @property {string | null} other
 * @typedef {object} Sheet
 * @property {[string, string]} teams
 * @property {{length: number, width: number, goal_width: number}} pitch
 * @property {Player[]} players
 * @property {number} officials
 * @property {Record<string, string>} roleNames
 * @property {LineUp[][]} lineUps
 * @property {Kick[]} kicks
 * @property {{frame: number, team: number}[]} traps
 * @property {Line[]} lines
 */

export const NOBODY = -1;

const COLUMNS = { time: 0, clock: 1, whistleDue: 2, controller: 3, attackers: 4, line: 5 };
const BALL = 6;
const PEOPLE = 9;
// Frames further apart than this are not one movement.
const GAP_S = 0.5;
const TRAP_SHOWN_S = 3;

/**
 * Counts the leading items for which `isPast` holds.
 * @param {number} length
 * @param {(index: number) => boolean} isPast
 */
function countPast(length, isPast) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {{frame: number}[]} items In order of frame.
 * @param {number} frame
 */
export function countUntil(items, frame) {
  return countPast(items.length, (index) => (items[index]?.frame ?? 0) <= frame);
}

export class Match {
  /**
   * @param {Sheet} sheet
   * @param {Float32Array} rows
   */
  constructor(sheet, rows) {
    this.sheet = sheet;
    this.rows = rows;
    this.width = PEOPLE + 2 * (sheet.players.length + sheet.officials);
    this.length = rows.length / this.width;
    this.start = this.read(0, "time");
    this.end = this.read(this.length - 1, "time");
  }

  /**
   * @param {number} frame
   * @param {keyof typeof COLUMNS} column
   */
  read(frame, column) {
    return this.#cell(frame, COLUMNS[column]);
  }

  /** @param {number} time */
  frameAt(time) {
    return Math.max(0, countPast(this.length, (frame) => this.read(frame, "time") <= time) - 1);
  }

  /**
   * Whether nothing was tracked at this time.
   * @param {number} frame
   * @param {number} time
   */
  isGap(frame, time) {
    return time - this.read(frame, "time") > GAP_S;
  }

  /**
   * @param {number} frame
   * @param {number} time
   */
  ball(frame, time) {
    return this.#point(BALL, frame, time);
  }

  /** @param {number} frame */
  ballHeight(frame) {
    return Math.max(0, this.#cell(frame, BALL + 2) || 0);
  }

  /**
   * @param {number} index Among the players, then the officials.
   * @param {number} frame
   * @param {number} time
   */
  person(index, frame, time) {
    return this.#point(PEOPLE + 2 * index, frame, time);
  }

  /** @param {number} player */
  name(player) {
    const who = this.sheet.players[player];
    return who ? (who.name ?? `a player of ${this.sheet.teams[who.team]}`) : "nobody";
  }

  /**
   * @param {number} frame
   * @returns {Record<number, string>}
   */
  roles(frame) {
    const [home, away] = this.sheet.lineUps.map((ups) => ups[countUntil(ups, frame) - 1]?.roles);
    return { ...home, ...away };
  }

  /** @param {number} frame */
  lastKick(frame) {
    return this.sheet.kicks[countUntil(this.sheet.kicks, frame) - 1];
  }

  /** @param {number} frame */
  kickInFlight(frame) {
    const kick = this.lastKick(frame);
    return kick && frame < kick.until ? kick : undefined;
  }

  /** @param {number} frame */
  trap(frame) {
    const trap = this.sheet.traps[countUntil(this.sheet.traps, frame) - 1];
    const age = trap ? this.read(frame, "time") - this.read(trap.frame, "time") : Infinity;
    return age < TRAP_SHOWN_S ? trap : undefined;
  }

  /**
   * @param {number} frame
   * @param {number} column
   */
  #cell(frame, column) {
    return this.rows[frame * this.width + column] ?? NaN;
  }

  /**
   * A position on the screen, where y points down, eased towards the next frame.
   * @param {number} column
   * @param {number} frame
   * @param {number} time
   * @returns {Point | undefined}
   */
  #point(column, frame, time) {
    const since = this.read(frame, "time");
    const step = this.read(frame + 1, "time") - since;
    const share = step <= GAP_S ? (time - since) / step : 0;
    const along = (/** @type {number} */ axis) => {
      const now = this.#cell(frame, column + axis);
      return now + ((this.#cell(frame + 1, column + axis) - now) * share || 0);
    };
    const point = { x: along(0), y: -along(1) };
    return Number.isNaN(point.x + point.y) || this.isGap(frame, time) ? undefined : point;
  }
}
