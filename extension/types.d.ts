// What the daemon sends (daemon/linkd/web/), and what the extension's parts tell each other.

interface Ball {
  id: string;
  label: string;
  over: number;
  players: string;
  kind: "dot" | "run" | "extra" | "four" | "six" | "wicket";
  mark: string;
  outcome: string;
  runs: number;
  /** The batting side's runs and wickets after this ball. */
  total: number;
  wickets: number;
  text: string;
  generated?: boolean;
  day?: number;
  situation?: string;
  dismissals?: string[];
  notes?: string[];
}

interface Innings {
  name: string;
  total: string;
  balls: Ball[];
}

interface Listing {
  id: string;
  title: string;
  date: string;
  format: string;
  event: string;
  result: string;
}

interface Sheet extends Listing {
  commentary_url: string;
  innings: Innings[];
  notice?: string;
}

interface Span {
  start: number;
  end: number;
}

interface Choice {
  kind: "single" | "multi" | "none";
  subclass: string | null;
  label: string;
  confidence: number;
  balls: string[];
  card: { headline: string; detail: string; moments: string[]; doubtful: boolean };
}

interface Link extends Choice, Span {
  corrected: boolean;
  alternatives: Choice[];
}

/** What a page says about itself, besides its text. */
interface Clues {
  url?: string;
  title?: string;
  published?: string | undefined;
  page_match?: string | undefined;
}

interface Identity {
  match: string | null;
  candidates: Listing[];
  report: boolean;
  message: string;
  failed: boolean;
}

/** The match is still being crawled. Ask again. */
interface Loading {
  state: "loading";
}

interface Routes {
  health: [undefined, { version: string }];
  demo: [undefined, { match: string; text: string }];
  identify: [Clues & { text: string }, Identity];
  matches: [{ query: string }, { matches: Listing[] }];
  match: [{ match: string }, Sheet | Loading];
  annotate: [{ match: string; text: string; fetch: boolean }, { links: Link[] } | Loading];
  link: [Span & { match: string; text: string }, Link];
  correct: [Span & { match: string; text: string; choice: Choice }, Link];
}

/** Calls the daemon. It rejects with a Failure. */
type Ask = <R extends keyof Routes>(route: R, body: Routes[R][0]) => Promise<Routes[R][1]>;

/** How the reading of a page stands. "unreachable" is the daemon; "failed" is anything else. */
interface Status {
  state: "off" | "not-report" | "loading" | "unsure" | "unreachable" | "failed" | "ready";
  message: string;
  candidates?: Listing[];
  match?: Listing;
  links?: number;
}

type ToBackground =
  | { type: "ask"; route: keyof Routes; body: unknown }
  | { type: "status"; status: Status }
  | { type: "wake" };

type ToPage =
  | { type: "status" } // from the toolbar, which starts linkd too
  | { type: "run" }
  | { type: "link-selection" }
  | { type: "pick"; match: string }
  | { type: "step"; by: number };
