/** @file Finding what is under a pixel, and where the selection is. */
import { ask } from "../connection.js";
import { discsOf, DOT_BYTES, dotPosition, sameEntity } from "../protocol.js";
import { projectDots } from "./dots.js";
import { contains } from "./geometry.js";
import { PARK } from "./palette.js";

/** @import {App} from "../app.js" */
/** @import {Entity, Frame} from "../protocol.js" */

const REACH_PIXELS = 12;

/**
 * @template {{position: number[]}} Thing
 * @param {App} app
 * @param {Iterable<Thing>} things
 * @param {number[]} pixel
 */
function nearest(app, things, [x, y]) {
  const project = app.camera.projector();
  let best = null;
  let reach = REACH_PIXELS;
  for (const thing of things) {
    const [thingX, thingY] = project(thing.position);
    const distance = Math.hypot(thingX - x, thingY - y);
    if (distance < reach) {
      [best, reach] = [thing, distance];
    }
  }
  return best;
}

/**
 * A dot does not say whose it is, so this asks the world who is at its place.
 * @param {Frame} frame
 * @param {number} index
 * @returns {Promise<Entity | undefined>}
 */
async function ownerOfDot(frame, index) {
  const [x, y, z] = dotPosition(frame, index);
  return (await ask("nearest", { x, y, z }).catch(() => null))?.agent?.entity;
}

/**
 * A disc comes before a dot.
 * @param {App} app
 * @param {number[]} pixel
 */
export async function agentAt(app, pixel) {
  const disc = nearest(app, discsOf(app.glide.shown), pixel);
  if (disc || !app.frame) {
    return disc?.entity;
  }
  let best = -1;
  let reach = REACH_PIXELS;
  projectDots(app.frame, app.camera, (x, y, _radius, _kind, index) => {
    const distance = Math.hypot(x - pixel[0], y - pixel[1]);
    if (distance < reach) {
      [best, reach] = [index, distance];
    }
  });
  return best < 0 ? undefined : ownerOfDot(app.frame, best);
}

/**
 * The disc after the selected one, or where there are only dots, any of them.
 * @param {App} app
 */
export async function nextAgent({ frame, selected }) {
  if (frame?.dots.length && !frame.discs.length) {
    return ownerOfDot(frame, Math.floor((Math.random() * frame.dots.length) / DOT_BYTES));
  }
  const discs = frame ? [...discsOf(frame.discs)] : [];
  const index = discs.findIndex(({ entity }) => sameEntity(entity, selected));
  return discs[(index + 1) % discs.length]?.entity;
}

/**
 * @param {App} app
 * @param {number[]} pixel
 */
export function sourceAt(app, pixel) {
  const sources = Object.entries(app.state?.sources ?? {});
  return nearest(
    app,
    sources.map(([id, { x, y }]) => ({ id, position: [x, y, 0] })),
    pixel,
  )?.id;
}

/**
 * By its roof or its floor. A building in a park comes before the park.
 * @param {App} app
 * @param {number[]} pixel
 */
export function buildingAt({ buildings, camera }, [x, y]) {
  const floor = camera.placeAt(x, y);
  const hits = buildings.filter(
    (building) =>
      contains(building, floor) ||
      (camera.is3D && contains(building, camera.placeAt(x, y, building.height))),
  );
  return (hits.find(({ use }) => use !== PARK) ?? hits[0])?.entity;
}

/**
 * Where the selection is drawn, if it has a place.
 * @param {App} app
 */
export function locate(app) {
  for (const { entity, position } of discsOf(app.glide.shown)) {
    if (sameEntity(entity, app.selected)) {
      return position;
    }
  }
  return app.frame?.selectedAt ?? null;
}
