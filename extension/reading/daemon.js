/** The daemon's HTTP interface, and the ways in which reaching it can fail. */

export const DEFAULT_PORT = 22660;
const API_VERSION = "1";
// Chrome stops a background script whose request goes unanswered for 30 seconds.
const TIMEOUT_MS = 25_000;
const UNREACHABLE = [
  "stopped",
  "occupied",
  "refused",
  "wrong_version",
  "no_permission",
  "reloaded",
];

/** Its message is for the reader, with any command in `backticks`. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Failure ? error : new Failure("internal", `linkd failed: ${error}`);
  }

  /** @returns {Status} */
  get status() {
    const state = UNREACHABLE.includes(this.code) ? "unreachable" : "failed";
    return { state, message: this.message };
  }
}

/**
 * @param {string} origin
 * @param {keyof Routes} route
 * @param {unknown} body
 */
export async function callDaemon(origin, route, body) {
  const { port } = new URL(origin);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response;
  try {
    response = await fetch(`${origin}/v1/${route}`, {
      headers: { "X-Linkd": API_VERSION },
      signal,
      // Whatever else may hold the port must not be able to send the page's text onwards.
      redirect: "manual",
      ...(body ? { method: "POST", body: JSON.stringify(body, wellFormed) } : {}),
    });
  } catch {
    if (signal.aborted) throw new Failure("timeout", "linkd did not answer. Try `linkd doctor`.");
    const command = Number(port) === DEFAULT_PORT ? "linkd serve" : `linkd serve --port ${port}`;
    throw new Failure(
      "stopped",
      `linkd is not running. Start it in a terminal with \`${command}\``,
    );
  }
  const version = response.headers.get("X-Linkd");
  if (!version) {
    throw new Failure(
      "occupied",
      `Another program is using port ${port}. Run \`linkd serve --port N\` with a free port, ` +
        "and set that port in linkd's options.",
    );
  }
  if (version !== API_VERSION) {
    throw new Failure(
      "wrong_version",
      "The daemon and the extension are different versions. Update linkd, restart the daemon " +
        "and reload the extension.",
    );
  }
  const reply = await response.json();
  if (response.ok) return reply;
  const { code, message } = reply.error;
  if (code === "forbidden") throw new Failure("refused", `The daemon refused. ${message}`);
  throw new Failure(code, message);
}

/**
 * Half an emoji is not valid JSON to the daemon. Its replacement has the same length.
 * @param {string} _name
 * @param {unknown} value
 */
function wellFormed(_name, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
