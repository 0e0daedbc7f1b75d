/** @file The map as a whole: it feeds the scene, keeps the camera, and draws only on a change. */
import { button, byId, fill, fitCanvas, icon, named, patch } from "../dom.js";
import { number, roundDown } from "../format.js";
import { extentOf } from "./geometry.js";
import { navigate, ZOOM_STEP } from "./navigation.js";
import { drawOverlay } from "./overlay.js";
import { agentsInView, locate } from "./picking.js";
import { Scene } from "./scene.js";

/** @import {App} from "../app.js" */

const FLYING_METRES = 5;

/** @param {App} app */
function fitToMap(app) {
  if (app.map) {
    app.isFollowing = false;
    app.camera.fit(extentOf(app.map, app.buildings));
  }
}

/** @param {App} app */
function showControls(app) {
  const { camera } = app;
  const control = (
    /** @type {string} */ label,
    /** @type {Node | string} */ face,
    /** @type {() => void} */ act,
  ) => button(face, () => (act(), app.refresh()), named(label));
  const tilt = control("View in 3D", "3D", () => camera.tilt(!camera.is3D));
  app.on("redraw", () => (tilt.ariaPressed = String(camera.is3D)));
  fill(
    byId("view-controls"),
    control("Zoom in", icon("M6 1h2v5h5v2H8v5H6V8H1V6h5z"), () => camera.zoom(ZOOM_STEP)),
    control("Zoom out", icon("M1 6h12v2H1z"), () => camera.zoom(1 / ZOOM_STEP)),
    control(
      "Show everything",
      icon("M1 1h5v2H3v3H1zM13 13H8v-2h3V8h2zM8 1h5v5h-2V3H8zM1 8h2v3h3v2H1z"),
      () => fitToMap(app),
    ),
    tilt,
  );
}

/** @param {App} app */
function showScale({ camera }) {
  const metres = roundDown(120 * camera.metresPerPixel);
  byId("scale-bar").style.width = `${Math.round(metres / camera.metresPerPixel)}px`;
  patch(byId("scale-bar"), metres >= 1000 ? `${metres / 1000} km` : `${number(metres)} m`);
}

/**
 * The top of the colour scale is a power of ten, and is slow to fall so that colours keep a meaning.
 * @param {App} app
 * @param {number} peak µg/m³.
 */
function scaleAir(app, peak) {
  app.airPeak = peak;
  if (peak > 2 * app.airTop || (peak > 0 && peak < app.airTop / 20)) {
    app.airTop = 10 ** Math.ceil(Math.log10(peak / 2));
  }
}

/**
 * Frames a world that is seen for the first time, in 3D if anything flies.
 * @param {App} app
 */
function introduce(app) {
  fitToMap(app);
  const heights = [...agentsInView(app)].map(({ position }) => position[2]);
  app.camera.tilt(heights.some((height) => height > FLYING_METRES));
  app.camera.target[2] = heights.reduce((sum, height) => sum + height / heights.length, 0);
  app.refresh();
}

/**
 * Returns false if the browser has no WebGL 2.
 * @param {App} app
 */
export function showMap(app) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
  const overlay = /** @type {HTMLCanvasElement} */ (byId("overlay"));
  const gl = canvas.getContext("webgl2", { alpha: false });
  if (!gl) {
    return false;
  }
  const scene = new Scene(gl);
  let isScheduled = false;
  let isNew = true;

  const draw = () => {
    isScheduled = false;
    const followed = app.isFollowing && locate(app);
    app.camera.target = followed ? [...followed] : app.camera.target;
    fitCanvas(canvas);
    scene.draw(app.camera, app.frame?.air, app.airTop);
    drawOverlay(overlay, app);
    showScale(app);
  };
  const schedule = () => {
    if (!isScheduled) {
      isScheduled = true;
      requestAnimationFrame(draw);
    }
  };
  const measure = () => {
    Object.assign(app.camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    app.refresh();
  };

  app.on("redraw", schedule);
  app.on("map", () => app.map && scene.loadMap(app.map, app.buildings));
  app.on("frame", () => {
    const { agents = new Uint8Array(), air, cells } = app.frame ?? {};
    scene.agents.load(agents);
    if (air && cells?.length) {
      scene.loadAir(air, cells);
      scaleAir(app, scene.airPeak * air.unit);
    }
    if (isNew) {
      isNew = false;
      introduce(app);
    }
    schedule();
  });
  /* The world is on the server, so starting the page again loses nothing of it. */
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => location.reload());
  new ResizeObserver(measure).observe(canvas);
  showControls(app);
  navigate(overlay, app);
  measure();
  return true;
}
