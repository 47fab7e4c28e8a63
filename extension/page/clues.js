/** What a page says about itself that helps to find its match. */

// Characters. Far more than a real one has, and far less than the daemon refuses.
const LONGEST_CLUE = 2000;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/**
 * @param {boolean} isFirst Whether this is the page that was loaded. After navigation within a
 *   page, the date in its head may still be that of the first.
 * @param {Element | null} article
 * @returns {Clues}
 */
export function pageClues(isFirst, article) {
  const shown = (article?.closest("article, main") ?? article)?.querySelector("time[datetime]");
  const published =
    (isFirst && datePublished()) || dateIn(location.pathname) || shown?.getAttribute("datetime");
  return {
    url: location.href.slice(0, LONGEST_CLUE),
    title: document.title.slice(0, LONGEST_CLUE),
    published: published?.slice(0, LONGEST_CLUE),
    page_match: storyMatch(),
  };
}

/** Whether the page names the sport, for when there is no daemon to judge. */
export function mentionsCricket(text = "") {
  return /cricket|cricinfo|wicket/i.test(`${location.href} ${document.title} ${text}`);
}

/** @param {string} path As in /sport/2026/aug/22/slug or /news/slug/2026-08-22. */
export function dateIn(path) {
  const [, year, month = "", day] =
    /\/(20\d\d)[/-](\d\d|[a-z]{3})[/-](\d\d)(?:\/|$)/.exec(path) ?? [];
  const number = Number(month) || MONTHS.indexOf(month) + 1;
  return number ? `${year}-${String(number).padStart(2, "0")}-${day}` : undefined;
}

function datePublished() {
  const meta = document.querySelector(
    'meta[property="article:published_time"], meta[itemprop="datePublished"]',
  );
  const described = embedded('script[type="application/ld+json"]', (item) => item.datePublished);
  return meta?.getAttribute("content") || described;
}

/** A Cricinfo page's data holds many stories and matches. Only this story's match counts. */
function storyMatch() {
  const story = /\/story\/(?:.*-)?(\d+)(?:\.html)?$/.exec(location.pathname)?.[1];
  if (!story || !location.hostname.endsWith("cricinfo.com")) return undefined;
  return embedded(
    "script#__NEXT_DATA__",
    (item) =>
      String(item.objectId) === story && item.genreType === "REPORT" && item.matchMeta?.objectId,
  );
}

/**
 * The first value that `take` finds in the objects of these JSON scripts, outermost first.
 * @param {string} selector
 * @param {(item: any) => unknown} take
 */
function embedded(selector, take) {
  const items = [...document.querySelectorAll(selector)].flatMap((script) => {
    try {
      return [JSON.parse(script.textContent)];
    } catch {
      return [];
    }
  });
  for (const item of items) {
    if (typeof item !== "object" || !item) continue;
    const value = take(item);
    if (value) return String(value);
    for (const child of Object.values(item)) items.push(child);
  }
  return undefined;
}
