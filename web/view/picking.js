/** @file Finding what is under a pixel, and where the selection is. */
import { agentsOf, sameEntity } from "../protocol.js";
import { contains } from "./geometry.js";
import { PARK } from "./palette.js";

/** @import {App} from "../app.js" */

const REACH_PIXELS = 12;

/** @param {App} app */
export const agentsInView = (app) => agentsOf(app.frame?.agents ?? new Uint8Array());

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
 * @param {App} app
 * @param {number[]} pixel
 */
export const agentAt = (app, pixel) => nearest(app, agentsInView(app), pixel)?.entity;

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
 * Where the selected agent is, if it is known.
 * @param {App} app
 */
export function locate(app) {
  if (app.frame?.why) {
    return app.frame.why.position;
  }
  for (const { entity, position } of agentsInView(app)) {
    if (sameEntity(entity, app.selected)) {
      return position;
    }
  }
  return null;
}
