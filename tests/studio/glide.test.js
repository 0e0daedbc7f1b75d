/** @file How discs move between ticks. Times are given, so no clock is read. */
import assert from "node:assert/strict";
import { it } from "node:test";
import { discsOf } from "../../web/protocol.js";
import { Glide } from "../../web/view/glide.js";

/** @param {Record<number, number>} eastings By each agent's index. */
function frame(tick, eastings, playing = true) {
  const entries = Object.entries(eastings);
  const discs = new DataView(new ArrayBuffer(24 * entries.length));
  entries.forEach(([index, x], row) => {
    discs.setFloat32(24 * row, x, true);
    discs.setUint32(24 * row + 12, Number(index), true);
  });
  return { clock: { tick, playing }, discs: new Uint8Array(discs.buffer) };
}

/** Where the agents are at `now`, after frames that came at the given times. */
function eastingsAt(now, frames) {
  const glide = new Glide();
  Object.entries(frames).forEach(([time, sent]) => glide.aim(sent, 1, Number(time)));
  glide.advance(now);
  return [...discsOf(glide.shown)].map(({ position }) => position[0]);
}

it("takes as long over a step as the tick took to come", () => {
  const frames = { 0: frame(0, { 7: 0 }), 400: frame(1, { 7: 8 }) };
  assert.deepEqual(eastingsAt(500, frames), [2]);
  assert.deepEqual(eastingsAt(900, frames), [8]);
});

it("follows each entity, and shows a newcomer where it is", () => {
  const frames = { 0: frame(0, { 7: 0 }), 400: frame(1, { 3: 50, 7: 8 }) };
  assert.deepEqual(eastingsAt(600, frames), [50, 4]);
});

it("keeps its pace when the same tick comes again", () => {
  const frames = { 0: frame(0, { 7: 0 }), 400: frame(1, { 7: 8 }), 600: frame(1, { 7: 8 }) };
  assert.deepEqual(eastingsAt(700, frames), [6]);
});

it("does not glide when paused, at speed, or over a leap", () => {
  const start = frame(0, { 7: 0 });
  assert.deepEqual(eastingsAt(400, { 0: start, 400: frame(1, { 7: 8 }, false) }), [8]);
  assert.deepEqual(eastingsAt(400, { 0: start, 400: frame(20, { 7: 8 }) }), [8]);
  assert.deepEqual(eastingsAt(400, { 0: start, 400: frame(1, { 7: 900 }) }), [900]);
});
