import assert from "node:assert/strict";
import { test } from "node:test";
import { CLOSE_DELAY_MS, Hover, OPEN_DELAY_MS } from "../../extension/reading/hover.js";

function start({ mock }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const changes = [];
  const hover = new Hover((target) => changes.push(target));
  /** Point at a target and stay there. */
  function dwell(target, ms) {
    hover.point(target);
    mock.timers.tick(ms);
  }
  return { hover, changes, dwell };
}

test("a pointer that passes over a phrase opens nothing", (context) => {
  const { changes, dwell } = start(context);
  dwell("a", OPEN_DELAY_MS - 1);
  dwell(null, 1000);
  assert.deepEqual(changes, []);
});

test("moving within a phrase does not put off its card", (context) => {
  const { changes, dwell } = start(context);
  dwell("a", OPEN_DELAY_MS - 1);
  dwell("a", 1);
  assert.deepEqual(changes, ["a"]);
});

test("the card survives the way to it, across a gap and another phrase", (context) => {
  const { changes, dwell } = start(context);
  dwell("a", OPEN_DELAY_MS);
  dwell(null, CLOSE_DELAY_MS - 1);
  dwell("b", CLOSE_DELAY_MS - 1);
  dwell("a", 1000);
  assert.deepEqual(changes, ["a"]);
});

test("resting on another phrase moves the card, and leaving closes it", (context) => {
  const { changes, dwell } = start(context);
  dwell("a", OPEN_DELAY_MS);
  dwell("b", CLOSE_DELAY_MS);
  dwell(null, CLOSE_DELAY_MS);
  assert.deepEqual(changes, ["a", "b", null]);
});

test("a pinned card ignores the pointer, and a hover that was under way", (context) => {
  const { hover, changes, dwell } = start(context);
  dwell("b", 1);
  hover.pin("a");
  dwell("b", 1000);
  dwell(null, 1000);
  assert.deepEqual(changes, ["a"]);
});

test("a closed card stays closed until the pointer leaves and returns", (context) => {
  const { hover, changes, dwell } = start(context);
  dwell("a", OPEN_DELAY_MS);
  hover.close();
  dwell("a", 1000);
  assert.deepEqual(changes, ["a", null]);
  dwell(null, 1);
  dwell("a", OPEN_DELAY_MS);
  assert.deepEqual(changes, ["a", null, "a"]);
});
