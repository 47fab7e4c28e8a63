/**
 * The sites where linkd runs unasked, and which of their pages can be about cricket.
 * The manifest lists the same hosts whole, because a site can reach a report without loading a page.
 */

/** @type {{name: string, hosts: string[], path: RegExp, example: string}[]} */
export const PORTALS = [
  {
    name: "Cricinfo",
    hosts: ["espncricinfo.com", "cricinfo.com"],
    path: /./,
    example: "https://www.cricinfo.com/series/a-cup-1/a-vs-b-final-2/match-report",
  },
  {
    name: "ESPN",
    hosts: ["espn.com", "espn.in", "espn.co.uk", "espn.com.au"],
    path: /^\/cricket\//,
    example: "https://www.espn.in/cricket/series/1/report/2/a-vs-b-final",
  },
  {
    name: "Cricbuzz",
    hosts: ["cricbuzz.com"],
    path: /^\/cricket-news\/\d/,
    example: "https://m.cricbuzz.com/cricket-news/1/a-beat-b",
  },
  {
    name: "BBC",
    hosts: ["bbc.co.uk", "bbc.com"],
    path: /^\/sport\/cricket\/(articles\/|\d)/,
    example: "https://www.bbc.co.uk/sport/cricket/articles/c0000000000o",
  },
  {
    name: "The Guardian",
    hosts: ["theguardian.com"],
    path: /^\/sport\/(blog\/)?\d{4}\//,
    example: "https://www.theguardian.com/sport/2026/may/01/a-b-match-report",
  },
  {
    name: "ICC",
    hosts: ["icc-cricket.com"],
    path: /\/news\/./,
    example: "https://www.icc-cricket.com/tournaments/a-cup/news/a-beat-b",
  },
  {
    name: "Wisden",
    hosts: ["wisden.com"],
    path: /./,
    example: "https://www.wisden.com/series/a-cup/cricket-news/a-beat-b",
  },
  {
    name: "cricket.com.au",
    hosts: ["cricket.com.au"],
    path: /^\/news\/./,
    example: "https://www.cricket.com.au/news/1/match-report-a-b",
  },
  {
    name: "The Hindu",
    hosts: ["thehindu.com"],
    path: /\/cricket\/.*article\d/,
    example: "https://www.thehindu.com/sport/cricket/a-beat-b/article1.ece",
  },
  {
    name: "The Times of India",
    hosts: ["timesofindia.indiatimes.com"],
    path: /\/cricket\/.*articleshow\//,
    example: "https://timesofindia.indiatimes.com/sports/cricket/news/a-beat-b/articleshow/1.cms",
  },
  {
    name: "NDTV",
    hosts: ["sports.ndtv.com"],
    // Series and tournaments have sections of their own: /ipl-2026/, /australia-vs-india-2025/.
    path: /^\/(cricket|[^/]*\d{4}[^/]*)\/./,
    example: "https://sports.ndtv.com/cricket/a-beat-b-1",
  },
];

/** @param {string} hostname */
export function portalAt(hostname) {
  return PORTALS.find(({ hosts }) => hosts.some((host) => `.${hostname}`.endsWith(`.${host}`)));
}
