/**
 * @file Measures the studio on a crowd, for docs/studio.md. It asserts nothing about time.
 *
 *     node tests/studio/measure.js [SCENARIO.json] [options of burgh studio]
 */
import { setTimeout as sleep } from "node:timers/promises";
import { launch, studio, visit } from "./browser.js";

const WINDOW = { width: 1440, height: 900 };
const SETTLE_MILLISECONDS = 1000;
const RUN_MILLISECONDS = 5000;
const PACKINGS = 21;

const VIEWS = [
  { name: "all", zoom: 1 },
  { name: "all, panning", zoom: 1, pans: true },
  { name: "all, in 3D", zoom: 1, tilts: true },
  { name: "a district", zoom: 4 },
  { name: "a block", zoom: 9.5 },
  { name: "a street", zoom: 30 },
];

const words = process.argv.slice(2);
const browser = await launch();
const server = await studio(...(words.length ? words : ["tests/studio/crowd.json"]));
const { page, faults } = await visit(browser, server.url, WINDOW);
const session = await browser.newBrowserCDPSession();

await page.getByText(/tick \d/).waitFor();
await page.evaluate(async () => {
  const { app } = await import("/main.js");
  const tally = (window.tally = {
    app,
    frames: 0,
    pictures: 0,
    pans: false,
    distance: app.camera.distance,
  });
  app.on("frame", () => tally.frames++);
  /* Each picture starts the overlay afresh. */
  const overlay = document.getElementById("overlay").getContext("2d");
  const clear = overlay.clearRect.bind(overlay);
  overlay.clearRect = (...box) => (tally.pictures++, clear(...box));
  const pan = (time) => {
    if (tally.pans) {
      app.camera.target[0] = 50 * Math.sin(time / 500);
      app.refresh();
    }
    requestAnimationFrame(pan);
  };
  pan(0);
});

async function read() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return {
    browserSeconds: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    ...(await page.evaluate(() => {
      const { app, frames, pictures } = window.tally;
      const { clock, inView, discs } = app.frame;
      const seconds = performance.now() / 1000;
      return {
        seconds,
        frames,
        pictures,
        tick: clock.tick,
        inView,
        bytes: discs.buffer.byteLength,
      };
    })),
  };
}

/** The median time that a paused world takes to answer for the page's view, with no arrays sent. */
async function packingMilliseconds() {
  const view = await page.evaluate(() => window.tally.app.view());
  await page.evaluate(() => (window.tally.pans = false));
  await server.ask("play", { playing: false });
  const times = [];
  while (times.length < PACKINGS) {
    const began = performance.now();
    await server.ask("frame", view);
    times.push(performance.now() - began);
  }
  await server.ask("play", { playing: true });
  return times.sort((left, right) => left - right)[(PACKINGS - 1) / 2];
}

const rows = {};
for (const view of VIEWS) {
  await page.evaluate(({ zoom, pans, tilts }) => {
    const { app, distance } = Object.assign(window.tally, { pans });
    Object.assign(app.camera, { distance: distance / zoom, target: [0, 0, 0] }).tilt(tilts);
    app.refresh();
  }, view);
  await sleep(SETTLE_MILLISECONDS);
  const before = await read();
  await sleep(RUN_MILLISECONDS);
  const after = await read();
  const rate = (key, per) => (after[key] - before[key]) / (after[per] - before[per]);
  const figures = {
    "in view": after.inView,
    "kB a frame": after.bytes / 1000,
    "frames/s": rate("frames", "seconds"),
    "pictures/s": rate("pictures", "seconds"),
    "ticks/s": rate("tick", "seconds"),
    "browser CPU ms": 1000 * rate("browserSeconds", "pictures"),
    "packing ms": await packingMilliseconds(),
  };
  rows[view.name] = Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(1))]),
  );
}
console.table(rows);
faults.forEach((fault) => console.error(fault));
await browser.close();
await server.stop();
