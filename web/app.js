/** @file What the parts of the page share, and the loop that keeps it up to date. */
import { ask, FrameSocket } from "./connection.js";
import { notice, toast } from "./dom.js";
import { buildingsOf } from "./protocol.js";
import { Camera } from "./view/camera.js";

/** @import {Building, Chart, Entity, Frame, State} from "./protocol.js" */

/**
 * @typedef {"connect" | "map" | "state" | "frame" | "select" | "source" | "redraw"} Happening
 * @typedef {{prompt: string, use: (x: number, y: number) => unknown}} Tool What a click does next.
 */

const BUSY_MILLISECONDS = 1000 / 40;
const IDLE_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 1000;

export class App {
  camera = new Camera();
  /** @type {State | null} */ state = null;
  /** @type {Chart | null} */ map = null;
  /** @type {Building[]} */ buildings = [];
  /** @type {Frame | null} */ frame = null;
  /** @type {Entity | null} */ selected = null;
  /** @type {Tool | null} */ tool = null;
  /** The id of the source that is being edited. */ source = "";
  /** The layer of air that is shown, or -1. */ layer = 0;
  /** µg/m³ at the top of the colour scale. */ airTop = 10;
  /** The most µg/m³ in view. */ airPeak = 0;
  isFollowing = false;
  isConnected = false;

  #events = new EventTarget();
  #wake = () => {};

  /**
   * @param {Happening} happening
   * @param {() => unknown} listener
   */
  on(happening, listener) {
    this.#events.addEventListener(happening, listener);
  }

  /** @param {Happening} happening */
  emit(happening) {
    this.#events.dispatchEvent(new Event(happening));
  }

  /** Draws again, and asks for the next frame without delay. */
  refresh() {
    this.emit("redraw");
    this.#wake();
  }

  /** @param {Entity | null} entity */
  select(entity) {
    this.selected = entity;
    this.isFollowing = false;
    if (this.frame) {
      this.frame.why = null;
    }
    this.emit("select");
    this.refresh();
  }

  /** @param {string} id */
  selectSource(id) {
    this.source = id;
    this.emit("source");
    this.refresh();
  }

  /** @param {Tool | null} tool */
  takeTool(tool) {
    this.tool = tool;
    notice("prompt", tool ? `${tool.prompt} Esc cancels.` : "");
    document.getElementById("overlay")?.classList.toggle("aiming", tool !== null);
    document.getElementById("overlay")?.focus();
    this.refresh();
  }

  /**
   * Asks for a change. If the world refuses, this shows why and resolves to null.
   * @param {string} name
   * @param {object} [details]
   */
  async command(name, details) {
    try {
      return await ask(name, details);
    } catch (error) {
      toast(/** @type {Error} */ (error));
      return null;
    } finally {
      this.#wake();
    }
  }

  /** Every scenario has wind and air, but they are worth showing only where something emits. */
  get showsAir() {
    return Boolean(
      this.state?.hasTown || Object.keys(this.state?.sources ?? {}).length || this.airPeak > 0,
    );
  }

  /** @param {number} tick */
  secondsAt(tick) {
    return this.state ? this.state.startSeconds + tick * this.state.tickSeconds : 0;
  }

  /** @param {number} milliseconds */
  #rest(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, milliseconds);
    });
  }

  /**
   * @param {FrameSocket} socket
   * @param {Frame} frame
   * @param {Frame | null} last
   */
  async #catchUp(socket, frame, last) {
    if (frame.edits !== last?.edits) {
      this.state = await socket.ask("state");
      this.emit("state");
    }
    if (frame.mapRevision !== last?.mapRevision) {
      const map = await socket.ask("map");
      this.map = map;
      this.buildings = buildingsOf(map.buildings);
      this.emit("map");
    }
  }

  /**
   * Asks for a frame only when the last has been drawn, so a slow page drops frames.
   * @param {FrameSocket} socket
   */
  async #watch(socket) {
    /** @type {Frame | null} */
    let last = null;
    for (let shown = ""; ;) {
      const began = performance.now();
      const view = { ...this.camera.bounds(), layer: this.layer, selected: this.selected };
      /** @type {Frame} */
      const frame = await socket.ask("frame", { ...view, stamp: last?.air?.stamp });
      await this.#catchUp(socket, frame, last);
      const signature = JSON.stringify([view, frame.clock, frame.edits]);
      const hasChanged = signature !== shown;
      shown = signature;
      this.frame = last = frame;
      if (hasChanged) {
        this.emit("frame");
      }
      const rest = this.#rest(hasChanged || frame.clock.playing ? 0 : IDLE_MILLISECONDS);
      await new Promise((resolve) =>
        setTimeout(resolve, began + BUSY_MILLISECONDS - performance.now()),
      );
      await Promise.all([rest, new Promise(requestAnimationFrame)]);
    }
  }

  /** Watches for as long as the page is open, and reconnects whenever it must. */
  async run() {
    for (;;) {
      const socket = new FrameSocket();
      try {
        await socket.opened();
        this.isConnected = true;
        this.emit("connect");
        await this.#watch(socket);
      } catch {
        socket.close();
        this.isConnected = false;
        notice("alert", "The connection to the world is lost. Reconnecting…");
        await this.#rest(RETRY_MILLISECONDS);
      }
    }
  }
}
