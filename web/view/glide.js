/** @file Carries discs smoothly from tick to tick, when ticks are too few for the eye. */
import { DISC_BYTES, floats, handlesOf } from "../protocol.js";

/** @import {Frame} from "../protocol.js" */

const STRIDE = DISC_BYTES / 4;
/** Ticks that come sooner than this look smooth as they are. */
const LEAST_MILLISECONDS = 60;
const MOST_MILLISECONDS = 2000;
/** Whatever is faster has been put in its new place, and did not travel there. */
const MOST_METRES_PER_SECOND = 150;

export class Glide {
  /** The frame's discs, where they are drawn now. */
  shown = new Uint8Array();
  #from = new Float32Array();
  #to = new Float32Array();
  #began = 0;
  #arrival = 0;
  #furthest = 0;
  #tick = 0;
  /** When that tick came, or NaN if the world was paused. */
  #ticked = NaN;

  /**
   * Expects the next tick to take as long in coming as this one did.
   * @param {Frame["clock"]} clock
   * @param {number} tickSeconds
   * @param {number} now
   */
  #schedule({ tick, playing }, tickSeconds, now) {
    if (tick !== this.#tick) {
      const interval = now - this.#ticked;
      const ticks = tick - this.#tick;
      const isSlow = ticks > 0 && interval / ticks > LEAST_MILLISECONDS;
      this.#arrival = now + (playing && isSlow ? Math.min(interval, MOST_MILLISECONDS) : 0);
      this.#furthest = ticks * tickSeconds * MOST_METRES_PER_SECOND;
    }
    if (tick !== this.#tick || !playing || Number.isNaN(this.#ticked)) {
      this.#ticked = playing ? now : NaN;
    }
    this.#tick = tick;
  }

  /** Starts each disc that is on screen already from where it is. */
  #keepPlaces() {
    const [places, before] = [floats(this.shown), handlesOf(this.shown)];
    const after = new Uint32Array(this.#from.buffer);
    const offsets = new Map();
    for (let at = 0; at < before.length; at += STRIDE) {
      offsets.set(before[at + 3], at);
    }
    for (let at = 0; at < after.length; at += STRIDE) {
      const old = offsets.get(after[at + 3]);
      if (
        old !== undefined &&
        before[old + 4] === after[at + 4] &&
        Math.hypot(places[old] - this.#to[at], places[old + 1] - this.#to[at + 1]) < this.#furthest
      ) {
        this.#from.set(places.subarray(old, old + 3), at);
      }
    }
  }

  /**
   * @param {Pick<Frame, "clock" | "discs">} frame
   * @param {number} tickSeconds
   * @param {number} now Milliseconds.
   */
  aim({ clock, discs }, tickSeconds, now) {
    this.advance(now);
    this.#schedule(clock, tickSeconds, now);
    this.#began = now;
    this.#to = floats(discs).slice();
    this.#from = this.#to.slice();
    if (this.#arrival > now) {
      this.#keepPlaces();
    }
    this.shown = new Uint8Array(this.#from.slice().buffer);
  }

  /**
   * Returns true if there is further to go.
   * @param {number} now Milliseconds.
   */
  advance(now) {
    const left = now < this.#arrival ? (this.#arrival - now) / (this.#arrival - this.#began) : 0;
    const places = floats(this.shown);
    for (let at = 0; at < places.length; at += STRIDE) {
      for (let axis = at; axis < at + 3; axis++) {
        places[axis] = this.#to[axis] + (this.#from[axis] - this.#to[axis]) * left;
      }
    }
    return left > 0 && places.length > 0;
  }
}
