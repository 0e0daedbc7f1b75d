/**
 * @file The small agents of a crowd, written pixel by pixel onto a canvas of their own. A browser
 * with no graphics card takes microseconds over each WebGL point, and nanoseconds over these.
 */
import { DOT_BYTES, RADIUS_METRES, shorts } from "../protocol.js";
import { dot } from "./camera.js";
import { channels, kindColour } from "./palette.js";

/** @import {Frame, Vector} from "../protocol.js" */
/** @import {Camera} from "./camera.js" */

const MAX_RADIUS_PIXELS = 6;
/** A lone pixel is a little faint, so that it shows where several agents share one. */
const FAINT = 0xb0 << 24;
const SOLID = 0xff << 24;

/** @param {number} kind Gives its colour as a clear pixel. */
function pixelOf(kind) {
  const [red, green, blue] = channels(kindColour(kind)).map((share) => Math.round(255 * share));
  return red | (green << 8) | (blue << 16);
}

/**
 * Projects every dot that is before the eye, as the camera's projector does, but makes no arrays.
 * @param {Frame} frame
 * @param {Camera} camera
 * @param {(x: number, y: number, radius: number, kind: number, index: number) => void} visit Pixels.
 */
export function projectDots({ dots, dotOrigin, dotStep }, camera, visit) {
  const { eye, forward, right, up, lift, focal } = camera.pose();
  const origin = [dotOrigin[0] - eye[0], dotOrigin[1] - eye[1], dotOrigin[2] * lift - eye[2]];
  const factors = (/** @type {Vector} */ axis) => [
    axis[0] * dotStep,
    axis[1] * dotStep,
    axis[2] * dotStep * lift,
    dot(axis, origin),
  ];
  const [across, upward, ahead] = [right, up, forward].map((axis) =>
    Float64Array.from(factors(axis)),
  );
  const [middleX, middleY] = [camera.width / 2, camera.height / 2];
  const values = shorts(dots);
  for (let at = 0, index = 0; at < values.length; at += DOT_BYTES / 2, index++) {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    const depth = ahead[0] * x + ahead[1] * y + ahead[2] * z + ahead[3];
    if (depth > 0) {
      const scale = focal / depth;
      visit(
        middleX + (across[0] * x + across[1] * y + across[2] * z + across[3]) * scale,
        middleY - (upward[0] * x + upward[1] * y + upward[2] * z + upward[3]) * scale,
        (values[at + 3] >> 8) * RADIUS_METRES * scale,
        values[at + 3] & 0xff,
        index,
      );
    }
  }
}

/**
 * @param {Int32Array} pixels
 * @param {number} width
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} colour
 */
function fillCircle(pixels, width, x, y, radius, colour) {
  const bottom = Math.min(y + radius, pixels.length / width);
  for (let row = Math.max(0, Math.round(y - radius)); row + 0.5 < bottom; row++) {
    const reach = Math.sqrt(radius * radius - (row + 0.5 - y) ** 2);
    const end = Math.min(x + reach, width);
    for (let column = Math.max(0, Math.round(x - reach)); column + 0.5 < end; column++) {
      pixels[row * width + column] = colour;
    }
  }
}

export class Dots {
  #picture = new ImageData(1, 1);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * @param {Frame | null} frame
   * @param {Camera} camera
   * @param {number} smallest The least radius, in pixels.
   */
  draw(frame, camera, smallest) {
    this.canvas.hidden = !frame?.dots.length;
    if (!frame?.dots.length) {
      return;
    }
    const { width, height } = camera;
    if (this.#picture.width !== width || this.#picture.height !== height) {
      this.#picture = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const pixels = new Int32Array(this.#picture.data.buffer).fill(0);
    const colours = Int32Array.from(frame.kinds, (_, kind) => pixelOf(kind));
    projectDots(frame, camera, (x, y, own, kind) => {
      const radius = Math.max(own, smallest);
      if (radius > 0.8) {
        fillCircle(pixels, width, x, y, Math.min(radius, MAX_RADIUS_PIXELS), colours[kind] | SOLID);
      } else if (x >= 0 && x < width && y >= 0 && y < height) {
        const at = (y | 0) * width + (x | 0);
        pixels[at] = colours[kind] | (pixels[at] === 0 ? FAINT : SOLID);
      }
    });
    this.context.putImageData(this.#picture, 0, 0);
  }
}
