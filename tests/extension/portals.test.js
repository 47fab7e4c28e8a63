import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PORTALS, portalAt } from "../../extension/browser/portals.js";
import { dateIn } from "../../extension/page/clues.js";

const manifest = JSON.parse(
  readFileSync(new URL("../../extension/manifest.json", import.meta.url)),
);

function runsAt(address) {
  const { hostname, pathname } = new URL(address);
  return Boolean(portalAt(hostname)?.path.test(pathname));
}

for (const portal of PORTALS) {
  test(`linkd runs on a report of ${portal.name}`, () => {
    assert.equal(portalAt(new URL(portal.example).hostname), portal);
    assert.ok(runsAt(portal.example));
  });
}

test("other sports, indexes and look-alike hosts are left alone", () => {
  const addresses = [
    "https://www.espn.com/nba/recap/_/gameId/1",
    "https://www.bbc.co.uk/sport/football/articles/c1",
    "https://www.bbc.co.uk/sport/cricket",
    "https://www.theguardian.com/world/2024/feb/24/news",
    "https://www.cricbuzz.com/live-cricket-scorecard/1/a-vs-b",
    "https://notcricinfo.com/story/a-1",
  ];
  assert.deepEqual(addresses.filter(runsAt), []);
});

test("the manifest lists exactly the portals' hosts", () => {
  const patterns = PORTALS.flatMap(({ hosts }) => hosts.map((host) => `*://*.${host}/*`));
  assert.deepEqual(manifest.content_scripts[0].matches, patterns);
});

test("a date is read from an address only where it has one", () => {
  assert.equal(dateIn("/sport/2026/aug/02/a-b-match-report"), "2026-08-02");
  assert.equal(dateIn("/news/match-report/a-v-b/2014-12-30"), "2014-12-30");
  assert.equal(dateIn("/series/a-in-b-2024-25-1426547/final-1/match-report"), undefined);
  assert.equal(dateIn("/news/2026/ipl/12/"), undefined);
});
