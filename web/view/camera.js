/** @file A camera that orbits a point. Looking straight down with heights flattened, it is a map. */

/** @import {Vector} from "../protocol.js" */

/** One over the tangent of half the field of view. */
const FOCAL = 3;
const MAX_PITCH = 1.3;
const MAX_METRES = 3e6;

/**
 * @param {Vector} left
 * @param {Vector} right
 */
export const dot = (left, right) => left[0] * right[0] + left[1] * right[1] + left[2] * right[2];

/**
 * @param {Vector} place
 * @param {Vector} direction
 * @param {number} distance
 */
export const along = (place, direction, distance) =>
  place.map((value, axis) => value + direction[axis] * distance);

export class Camera {
  target = [0, 0, 0];
  distance = 1e5;
  /** Radians from straight down. */ pitch = 0;
  /** Radians clockwise from north. */ yaw = 0;
  width = 1;
  height = 1;

  get is3D() {
    return this.pitch > 0;
  }

  /** At the target. */
  get metresPerPixel() {
    return (2 * this.distance) / (FOCAL * this.height);
  }

  /** The eye and its axes, and what a shader needs besides. */
  pose() {
    const [east, north] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [level, down] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    const forward = [east * level, north * level, -down];
    const lift = this.is3D ? 1 : 0;
    const eye = along(
      [this.target[0], this.target[1], this.target[2] * lift],
      forward,
      -this.distance,
    );
    const up = [east * down, north * down, level];
    return { eye, forward, right: [north, -east, 0], up, lift, focal: (FOCAL * this.height) / 2 };
  }

  /** A function from places to pixels, which gives NaN behind the eye. */
  projector() {
    const { eye, forward, right, up, lift, focal } = this.pose();
    return (/** @type {Vector} */ place) => {
      const offset = [place[0] - eye[0], place[1] - eye[1], (place[2] ?? 0) * lift - eye[2]];
      const depth = dot(offset, forward);
      const scale = depth > 0 ? focal / depth : NaN;
      return [
        this.width / 2 + dot(offset, right) * scale,
        this.height / 2 - dot(offset, up) * scale,
      ];
    };
  }

  /**
   * The place under a pixel, on the level plane at height z.
   * @param {number} x
   * @param {number} y
   */
  placeAt(x, y, z = 0) {
    const { eye, forward, right, up, lift, focal } = this.pose();
    const ray = along(
      along(forward, right, (x - this.width / 2) / focal),
      up,
      (this.height / 2 - y) / focal,
    );
    return along(eye, ray, Math.max(0, eye[2] - z * lift) / Math.max(-ray[2], 0.02));
  }

  /** A rectangle that holds all that can be seen, with a margin for a quick pan. */
  bounds() {
    const margin = 40;
    const corners = [-margin, this.width + margin].flatMap((x) =>
      [-margin, this.height + margin].map((y) => this.placeAt(x, y)),
    );
    corners.push(this.pose().eye);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return {
      west: Math.min(...xs),
      east: Math.max(...xs),
      south: Math.min(...ys),
      north: Math.max(...ys),
    };
  }

  /**
   * The metres that some pixels span at a place, as the factors of its x, y, z and 1.
   * @param {number} pixels
   */
  spanOf(pixels) {
    const { eye, forward, lift, focal } = this.pose();
    return [forward[0], forward[1], forward[2] * lift, -dot(eye, forward)].map(
      (factor) => (factor * pixels) / focal,
    );
  }

  /**
   * Moves the place that is under one pixel to another.
   * @param {number[]} from
   * @param {number[]} to
   */
  drag(from, to) {
    const [before, after] = [from, to].map(([x, y]) => this.placeAt(x, y, this.target[2]));
    for (const axis of [0, 1]) {
      const moved = this.target[axis] + before[axis] - after[axis];
      this.target[axis] = Math.max(-MAX_METRES, Math.min(moved, MAX_METRES));
    }
  }

  /**
   * @param {number} factor Above 1 comes closer.
   * @param {number[]} [pixel] What stays put.
   */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const anchor = this.placeAt(pixel[0], pixel[1], this.target[2]);
    this.distance = Math.max(6, Math.min(this.distance / factor, MAX_METRES));
    this.drag(this.projector()(anchor), pixel);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = Math.max(0.01, Math.min(this.pitch + pitch, MAX_PITCH));
  }

  /** @param {boolean} is3D */
  tilt(is3D) {
    [this.pitch, this.yaw] = is3D ? [0.95, -0.45] : [0, 0];
  }

  /** @param {number[]} rectangle West, south, east and north. */
  fit([west, south, east, north]) {
    const metresPerPixel = Math.max((east - west) / this.width, (north - south) / this.height);
    this.target = [(west + east) / 2, (south + north) / 2, 0];
    this.distance = Math.max(6, (1.08 * metresPerPixel * FOCAL * this.height) / 2);
  }
}
