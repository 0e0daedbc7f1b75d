/** @file The bar: the world's name, play, step, speed and the clock. */
import { button, byId, fill, icon, menu, named, notice, patch } from "../dom.js";
import { day, number, timeOfDay } from "../format.js";

/** @import {App} from "../app.js" */

const PLAY = "M3 1l10 6-10 6z";
const PAUSE = "M2.500 1h3.500v12h-3.500zM8 1h3.500v12H8z";
const STEP = "M1 1l8 6-8 6zM10 1h2.500v12H10z";
const FLAT_OUT = 1e9;
const SPEEDS = [0.25, 1, 3, 10, 60, 600, 3600, FLAT_OUT];

/** @param {number} speed */
const speedLabel = (speed) => (speed === FLAT_OUT ? "Flat out" : `${number(speed)}× speed`);

/** @param {App} app */
export function showTransport(app) {
  const isRunning = () => Boolean(app.frame?.clock.playing || app.frame?.clock.hurrying);
  const toggle = () => app.command("play", { playing: !isRunning() });
  const step = async () => (await app.command("play", { playing: false })) && app.command("step");
  const skip = () =>
    app.command("step", { ticks: Math.ceil(3600 / (app.state?.tickSeconds ?? 1)) });
  const play = button("", toggle, { className: "primary" });
  const hour = button("+1 hour", skip, { title: "Run the next hour flat out" });
  const speed = menu(
    "Speed",
    SPEEDS.map((value) => [String(value), speedLabel(value)]),
    "1",
    (value) => app.command("play", { speed: Number(value) }),
  );
  fill(byId("transport"), play, button(icon(STEP), step, named("Step one tick")), hour, speed);

  addEventListener("keydown", (event) => {
    const action = { " ": toggle, ".": step }[event.key];
    if (
      action &&
      app.state?.hasClock &&
      [document.body, byId("overlay")].some((owner) => owner === event.target)
    ) {
      event.preventDefault();
      action();
    }
  });

  app.on("state", () => {
    const title = app.state?.title || (app.state?.hasTown ? "Town" : "World");
    document.title = `${title} · Burgh studio`;
    patch(byId("title"), title);
    patch(byId("credit"), app.state?.credit);
    byId("transport").hidden = !app.state?.hasClock;
    hour.hidden = !app.state?.hasTown;
  });

  let shownSpeed = 0;
  app.on("frame", () => {
    if (!app.frame) {
      return;
    }
    const { clock } = app.frame;
    const seconds = app.secondsAt(clock.tick);
    patch(byId("clock"), timeOfDay(seconds));
    patch(
      byId("tick"),
      `${clock.hurrying ? "Hurrying on" : day(seconds)} · tick ${number(clock.tick)}`,
    );
    patch(play, icon(isRunning() ? PAUSE : PLAY));
    Object.assign(play, named(isRunning() ? "Pause" : "Play"));
    notice("alert", clock.fault && `The world has stopped: ${clock.fault}`);
    if (clock.speed !== shownSpeed) {
      shownSpeed = clock.speed;
      if (![...speed.options].some(({ value }) => Number(value) === clock.speed)) {
        speed.add(new Option(speedLabel(clock.speed), String(clock.speed)));
      }
      speed.value = String(clock.speed);
    }
  });
}
