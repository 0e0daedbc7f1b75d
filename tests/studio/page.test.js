/** @file The page in a browser, against the real server. Worlds stay paused unless a test steps them. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { channels, KINDS, LINES, USES } from "../../web/view/palette.js";
import {
  BUILD,
  caughtUp,
  coverage,
  inApp,
  pixelOf,
  findAgent,
  IS_FIREFOX,
  serve,
  studio,
  until,
  visit,
} from "./browser.js";
import { browser, folder, run, scenario, share } from "./fixtures.js";
import { addBy, downloadBy, offered, openTab, press, type } from "./gestures.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const bytesOf = (colour) => channels(colour).map((share) => 255 * share);

describe("a town", () => {
  const town = share(async () => {
    const keys = {
      start_hour: 7.2,
      population: { residents: 900 },
      air: { sources: [{ name: "plant", remove: true }], layers: [{ name: "pollen" }] },
    };
    const server = await studio(scenario("town.json", keys), "--paused", "--out", folder);
    await server.step(1500);
    return server;
  });

  it("draws its buildings, streets and walkers", async () => {
    await town.page.getByText("900 residents").waitFor();
    await town.page.getByLabel("Layer of air").selectOption("hidden");
    const colours = [USES[0].colour, LINES[0], KINDS[1]].map(bytesOf);
    await until(async () => {
      const [homes, streets, walkers] = await coverage(
        town.page,
        colours,
        10,
        [0.45, 0, 0.45, 0.9],
      );
      return homes > 0.01 && streets > 0.01 && walkers > 0.0001;
    });
  });

  it("shows a pet's owner and its reasons on a click, and links on to its home", async () => {
    const { page, server } = town;
    await press(page, "Zoom in");
    let pixel;
    await until(async () => {
      await server.step(60);
      await caughtUp(town);
      return (pixel = await findAgent(page, "Pets"));
    });
    await page.mouse.click(pixel.x, pixel.y);
    await page
      .locator("dt:text-is('Owners') + dd")
      .getByText(/Resident #\d+/)
      .first()
      .waitFor();
    await page.getByRole("heading", { name: "Why it moves" }).waitFor();
    assert.doesNotMatch(
      await page.textContent("#inspect"),
      /4,294,967,295|,\d{3},\d{3},\d{3},\d{3},\d{3},\d{3},/,
    );
    await page.locator("dt:text-is('asset') + dd").getByText("townsfolk").waitFor();

    /* Its record stands for it while it is out. */
    const creature = await inApp(page, (app) => app.selected);
    const { traveller } = await server.ask("relatives", { entity: creature });
    await inApp(page, (app, entity) => app.select(entity), traveller.entity);
    await page.getByText("On the street as").waitFor();
    await page.getByRole("button", { name: "Follow", exact: true }).waitFor();
    await until(() => inApp(page, ({ frame }) => frame.selectedAt && frame.route.length > 0));
    await page.locator("dt:text-is('Household') + dd button").first().click();
    await page.getByRole("heading", { name: /^Household #/ }).waitFor();
    await page
      .locator("#inspect details")
      .getByRole("button", { name: /^(Home|Shop and homes) #/ })
      .first()
      .click();
    await page.locator("dt:text-is('Pets') + dd button").first().click();
    await press(page, "Send on a trip");
    await page.getByText("Click the building to go to.").waitFor();
    await page.keyboard.press("Escape");
    await page.getByText("Click the building to go to.").waitFor({ state: "hidden" });
  });

  it("sends that pet to the building that is clicked", async () => {
    const { page, server } = town;
    const entity = await inApp(page, (app) => app.selected);
    const shop = await inApp(page, ({ buildings }) => {
      const away = ({ edges }) => Math.hypot(edges[0], edges[1]);
      const [{ entity: handle, edges }] = buildings
        .filter(({ use, edges }) => use === 1 && edges.length === 16)
        .sort((left, right) => away(left) - away(right));
      return { handle, middle: [(edges[0] + edges[8]) / 2, (edges[1] + edges[9]) / 2, 0] };
    });
    await press(page, "Send on a trip");
    const { x, y } = await pixelOf(page, shop.middle);
    await page.mouse.click(x, y);
    await page.getByText("is setting out.").waitFor();
    await until(async () => {
      await server.step(100);
      const { relatives } = await server.ask("relatives", { entity });
      return relatives.some(
        (link) => link.role === "Indoors at" && link.entity[0] === shop.handle[0],
      );
    });
    await caughtUp(town);
    await page.locator("dt:text-is('Indoors at') + dd").getByText(`#${shop.handle[0]}`).waitFor();
    assert.equal(await page.getByText("On the street as").count(), 0);
    await page.getByRole("tab", { name: "Inspect" }).click();
    await page.keyboard.press("Escape");
    await page.getByRole("heading", { name: "Nothing selected" }).waitFor();

    /* The shop's answer comes when it is no longer wanted, and must not pass for the pet's. */
    await inApp(page, (app, both) => both.forEach((one) => app.select(one)), [shop.handle, entity]);
    await page.locator("dt:text-is('Owners') + dd button").first().waitFor();
    await inApp(page, (app) => app.select(null));
    await page.getByRole("heading", { name: "Nothing selected" }).waitFor();
  });

  it("charts the exposure to the layer that is shown", async () => {
    const chart = (title) => town.page.locator("figure", { hasText: title });
    await town.page.getByLabel("Layer of air").selectOption("pollen");
    await chart("Exposure to pollen").getByText("mean 0 · top 5% 0", { exact: true }).waitFor();
    await town.page.getByLabel("Layer of air").selectOption("air");
    await chart("Exposure to air")
      .getByText(/mean [0.]*[1-9]/)
      .waitFor();
  });

  it("grows a plume downwind of a new chimney, which a rewind takes away", async () => {
    const { page, server } = town;
    const plume = async (left) =>
      (await coverage(page, [[185, 70, 70]], 28, [left, 0.25, 0.2, 0.1]))[0];
    await page.getByLabel("Layer of air").selectOption("air");
    await press(page, "Show everything");
    await openTab(page, "World");
    await press(page, "Take a snapshot");
    assert((await plume(0.6)) < 0.02);
    await press(page, "Place a chimney");
    const map = await page.locator("main").boundingBox();
    await page.click("#overlay", { position: { x: 0.4 * map.width, y: 0.3 * map.height } });
    await page.getByRole("button", { name: "Remove source" }).waitFor();
    const scale = () => page.locator("#legend .ticks").textContent();
    const held = await scale();
    await server.step(1000);
    await caughtUp(town);
    assert.equal(await scale(), held);
    await page.getByRole("button", { name: /^Fit the scale/ }).click();
    await until(async () => (await plume(0.6)) > 0.1);
    assert((await plume(0.15)) < 0.02);
    assert.equal(
      JSON.parse(await downloadBy(page, "Download the scenario")).air.sources.at(-1).name,
      "chimney 1",
    );
    page.once("dialog", (dialog) => dialog.accept());
    await page
      .getByRole("button", { name: /^Rewind/ })
      .last()
      .click();
    await page.getByRole("button", { name: "Remove source" }).waitFor({ state: "hidden" });
    assert.deepEqual((await server.ask("state")).sources, {});
  });

  it("is worked by keyboard", async () => {
    const { page, server } = town;
    const { tick } = await server.ask("measures");
    await page.focus("#overlay");
    await page.keyboard.press("n");
    await page.getByRole("heading", { name: "Components" }).waitFor();
    await page.keyboard.press(".");
    await until(async () => (await server.ask("measures")).tick === tick + 1);
    await page.getByRole("tab", { name: "Inspect" }).press("ArrowRight");
    await page.getByLabel("Merger").waitFor();
  });

  it("saves a world that burgh studio --load shows again", async () => {
    const { page, server } = town;
    await openTab(page, "World");
    await press(page, "Save");
    await page.getByText(/^Saved .*studio-1\.burgh/).waitFor();
    const loaded = await studio("--load", join(folder, "studio-1.burgh"), "--paused");
    const other = await visit(browser, loaded.url);
    assert.deepEqual(await loaded.ask("hash"), await server.ask("hash"));
    await other.page.getByText("900 residents").waitFor();
    await caughtUp({ page: other.page, server: loaded });
    await caughtUp(town);
    assert.equal(await other.page.textContent("#clock"), await page.textContent("#clock"));
    await openTab(other.page, "World");
    assert(await other.page.getByRole("button", { name: "Download the scenario" }).isHidden());
    assert.deepEqual(other.faults, []);
    await other.page.close();
  });

  it("counts only the agents on screen, and all the people in a building", async () => {
    const { page, server } = town;
    const outside = await inApp(page, async (app) => {
      const { discsOf } = await import("/protocol.js");
      const [x, y] = [...discsOf(app.frame.discs)]
        .map(({ position }) => position)
        .sort((left, right) => right[0] - left[0])[0];
      app.camera.fit([x, y - 1, x + 20, y + 1]);
      app.camera.target[0] = x + (app.camera.width / 2 + 20) * app.camera.metresPerPixel;
      app.refresh();
      return app.buildings.filter(({ use }) => use === 3).map(({ entity }) => entity);
    });
    await page.getByText("Nobody in view").waitFor();
    assert((await inApp(page, ({ frame }) => frame.inView)) > 0);

    await server.step(10000);
    const [entity] = outside;
    const { counts, relatives } = await server.ask("relatives", { entity });
    assert(counts.Visitors > relatives.length);
    await inApp(page, (app, school) => app.select(school), entity);
    await page.getByText(`${counts.Visitors}, among them`).waitFor();
  });

  it("cuts no reading short at 1280 pixels", async () => {
    await town.page.setViewportSize({ width: 1280, height: 800 });
    const cut = await town.page.$$eval(
      "figcaption, figcaption *, figure .bars > :nth-child(3n)",
      (all) =>
        all
          .filter((one) => one.scrollWidth > one.clientWidth && one.clientWidth > 0)
          .map((one) => one.textContent),
    );
    assert.deepEqual(cut, []);
  });

  it("fits a narrow window", async () => {
    await town.page.setViewportSize({ width: 360, height: 700 });
    await town.page.waitForFunction(() => innerWidth === 360);
    assert.equal(await town.page.evaluate(() => document.documentElement.scrollWidth), 360);
    await openTab(town.page, "World");
    await press(town.page, "Save");
    const { y } = await town.page.getByText(/^Saved .*studio-2/).boundingBox();
    assert(y >= 0 && y < 700 && (await town.page.evaluate(() => scrollY)) > 500);
  });
});

describe("the steering editor", () => {
  const keys = {
    tick_seconds: 0.1,
    map: { size: 400 },
    steering: [{ name: "go", behaviours: ["seek"] }],
    prefabs: [{ name: MARKUP, steering: "go" }],
    agents: [{ prefab: MARKUP, at: [0, 0], goal: [150, 0], speed: 2 }],
    air: { sources: [{ name: MARKUP, x: 90, y: 90, grams_per_second: 0 }] },
  };
  const field = share(() => studio(scenario("field.json", keys), "--paused"));
  const asset = async () => (await field.server.ask("catalogue")).assets.go;

  /** Metres that the agent covers in five seconds, once it has had five to settle. */
  async function stride() {
    const entity = await inApp(field.page, (app) => app.selected);
    const advance = async () => (
      await field.server.step(50),
      (await field.server.ask("inspect", { entity })).position[0]
    );
    return -(await advance()) + (await advance());
  }

  it("shows names that look like HTML as text", async () => {
    const { page } = field;
    await page.getByText("1 agent", { exact: true }).waitFor();
    await press(page, "Pick an agent");
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    assert((await page.locator("#world option").allTextContents()).includes(MARKUP));
    assert.equal(await page.locator("aside img").count(), 0);
  });

  it("changes the motion with a slider, and undoes it", async () => {
    const { page } = field;
    assert(Math.abs((await stride()) - 10) < 0.1);
    await press(page, "Edit “go”");
    await page.locator("summary", { hasText: "Seek" }).click();
    await page.getByRole("slider", { name: "Pace" }).press("Home");
    await until(async () => (await asset()).behaviours[0].pace === 0);
    assert(Math.abs(await stride()) < 0.1);
    await press(page, "Undo");
    await until(async () => (await asset()).behaviours[0].pace === 1);
    assert(Math.abs((await stride()) - 10) < 0.1);
  });

  it("offers other behaviours under the context merger, and asks before it removes any", async () => {
    const { page } = field;
    const usual = await offered(page);
    assert(usual.includes("Cohesion"));
    await page.getByLabel("Merger").selectOption({ label: "Context" });
    await page.locator(".caution", { hasText: "Seek" }).waitFor();
    assert.equal((await asset()).behaviours.length, 1);
    await press(page, "Remove them and switch");
    await until(async () => (await asset()).merger.kind === "context");
    const others = (await offered(page)).slice(1);
    assert(others.length > 0 && others.every((name) => !usual.includes(name)));
    await addBy(page, "Add a behaviour", { index: 1 });
    await until(async () => (await asset()).behaviours.length === 1);
  });

  it("exports what burgh run reads", async () => {
    const exported = await downloadBy(field.page, "Export");
    assert.equal(JSON.parse(exported).steering[0].merger.kind, "context");
    writeFileSync(join(folder, "go.json"), exported);
    const path = scenario("again.json", {
      ...keys,
      steering: undefined,
      assets: ["go.json"],
      ticks: 5,
    });
    assert(run(path).state_hash);
  });

  it("says when the connection is lost, and reconnects", async () => {
    const { page, server, faults } = field;
    assert.deepEqual(faults, []);
    await server.stop();
    await page.getByText("The connection to the world is lost").waitFor();
    assert(await page.locator("aside").evaluate((panels) => panels.inert));
    assert.equal(await page.getByText("It is no longer there").count(), 0);
    field.server = await studio(
      scenario("next.json", keys),
      "--paused",
      "--port",
      new URL(server.url).port,
    );
    await page.getByRole("heading", { name: "next.json" }).waitFor();
    await page.getByText("The connection to the world is lost").waitFor({ state: "hidden" });
    await page.getByText("The studio was restarted.").waitFor();
    field.faults = faults.filter((fault) => !/net::ERR|503/.test(fault));
  });

  it("notices a studio that was replaced between two frames", async () => {
    const { page, server } = field;
    /* The page draws nothing and asks for nothing meanwhile, as in a hidden tab. */
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          const original = window.requestAnimationFrame;
          const held = [];
          window.requestAnimationFrame = (callback) => (resolve(), held.push(callback));
          window.resume = () => {
            window.requestAnimationFrame = original;
            held.forEach((callback) => original(callback));
          };
        }),
    );
    await server.stop();
    field.server = await studio(
      scenario("third.json", keys),
      "--paused",
      "--port",
      new URL(server.url).port,
    );
    await page.evaluate(() => window.resume());
    await page.getByRole("heading", { name: "third.json" }).waitFor();
  });
});

describe("the world editor", () => {
  const sky = share(() => {
    const keys = {
      map: { size: 400 },
      steering: [{ name: "hover", mover: { kind: "flying" }, behaviours: ["wander"] }],
      agents: [{ steering: "hover", at: [-60, 60, 30] }],
      air: { sources: [{ name: "kiln", x: 40, y: 20, grams_per_second: 1.2345 }] },
    };
    return studio(scenario("sky.json", keys), "--paused");
  });
  const kiln = async () => Object.values((await sky.server.ask("state")).sources)[0];

  it("opens in 3D for a flying agent", async () => {
    await sky.page.getByRole("button", { name: "View in 3D", pressed: true }).waitFor();
  });

  it("moves a source that is dragged, and not the map", async () => {
    const { page } = sky;
    const [from, to] = [await pixelOf(page, [40, 20, 0]), await pixelOf(page, [90, -50, 0])];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
    await until(async () => (await kiln()).x !== 40);
    const { x, y } = await kiln();
    assert(Math.hypot(x - 90, y + 50) < 2);
    assert.deepEqual(await pixelOf(page, [40, 20, 0]), from);
    await page.getByRole("button", { name: "Remove source" }).waitFor();
  });

  it("changes one setting of a source and no other, and removes it", async () => {
    const { page } = sky;
    await page.getByRole("slider", { name: "Height" }).press("End");
    await until(async () => (await kiln()).height === 300);
    assert.equal((await kiln()).grams_per_second, 1.2345);
    await press(page, "Remove source");
    await page.getByRole("button", { name: "Remove source" }).waitFor({ state: "hidden" });
    assert.equal(await kiln(), undefined);
  });

  it("turns the wind", async () => {
    const { page, server } = sky;
    await openTab(page, "World");
    await type(page, "From", "90");
    await page.locator("#world").getByRole("slider", { name: "Speed" }).press("End");
    await until(async () => (await server.ask("frame")).wind.speed === 30);
    assert.equal((await server.ask("frame")).wind.from, 90);
  });

  it(
    "zooms with two fingers, about the place between them",
    { skip: IS_FIREFOX && "Only Chromium can be sent touches." },
    async () => {
      const { page } = sky;
      await press(page, "View in 3D");
      const scale = () => inApp(page, ({ camera }) => camera.metresPerPixel);
      const [before, { x, y }] = [await scale(), await pixelOf(page, [60, 30, 0])];
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...offsets) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })),
        });
      await touch("touchStart", -40, 40);
      await touch("touchMove", -80, 80);
      await touch("touchEnd");
      await until(async () => Math.abs(before / (await scale()) - 2) < 0.05);
      const after = await pixelOf(page, [60, 30, 0]);
      assert(Math.hypot(after.x - x, after.y - y) < 2);
    },
  );
});

describe("warnings", () => {
  const keys = {
    population: { residents: 300 },
    air: { sources: [{ name: "far", x: 9000, y: 0, grams_per_second: 1 }] },
  };
  const town = share(() => studio(scenario("warned.json", keys), "--paused"));
  const listed = () => town.page.locator("#warnings li").allTextContents();

  it("are those that burgh run gives, and what is assumed is marked", async () => {
    await town.server.step(200);
    const { warnings } = run(join(folder, "warned.json"), "--ticks", "200");
    assert(warnings.some((text) => text.includes("(9000, 0) is off the map")));
    await until(async () => String(await listed()) === String(warnings));
    await town.page.getByText(/Assumed emissions: .*roads/).waitFor();
  });

  it("tell of a new chimney that is off the map, or that saturates a cell", async () => {
    const { page, server } = town;
    const { id } = await server.ask("source", { x: -7000, y: 200, grams_per_second: 1000 });
    await page.getByText("(-7000, 200) is off the map").waitFor();
    await server.ask("source", { id, x: 0 });
    await page.getByText("(-7000, 200) is off the map").waitFor({ state: "hidden" });
    await server.step(500);
    await page
      .locator("#warnings")
      .getByText(/saturat/)
      .waitFor();
  });
});

describe("100,000 agents", () => {
  const crowd = share(() => studio(join(import.meta.dirname, "crowd.json"), "--paused"));
  const received = () =>
    inApp(crowd.page, ({ frame }) => ({
      discs: frame.discs.length / 24,
      dots: frame.dots.length / 8,
      bytes: frame.dots.buffer.byteLength,
    }));

  it("are all drawn, from 8 bytes each", async () => {
    await crowd.page.getByText("Roam 100,000").waitFor();
    /* Lone dots are faint, so this allows for the ground showing through them. */
    const middle = [0.4, 0.4, 0.2, 0.2];
    await until(async () => (await coverage(crowd.page, [bytesOf(KINDS[5])], 80, middle))[0] > 0.3);
    const { dots, bytes } = await received();
    assert.equal(dots, 100000);
    assert(bytes < 1e6);
  });

  it("give up the one that is clicked", async () => {
    const { page, server } = crowd;
    const { x, y } = await pixelOf(page, [200, 300, 0]);
    await page.mouse.click(x, y);
    await page.getByRole("heading", { name: "Why it moves" }).waitFor();
    const entity = await inApp(page, (app) => app.selected);
    const { position } = await server.ask("inspect", { entity });
    assert(Math.hypot(position[0] - 200, position[1] - 300) < 8);
  });

  it("are sent only where they are in view, and from close by as discs", async () => {
    await press(crowd.page, "Follow");
    await until(async () => (await received()).dots < 20000);
    for (let step = 0; step < 3; step++) {
      await press(crowd.page, "Zoom in");
    }
    await until(async () => {
      const { discs, dots } = await received();
      return dots === 0 && discs > 100 && discs < 3000;
    });
  });
});

describe("a host program", () => {
  const trams = share(() => serve(join(BUILD, "examples/example_studio_host")));

  it("has its own merger, behaviour and component shown", async () => {
    const { page } = trams;
    await press(page, "Pause");
    await press(page, "Pick an agent");
    await page.locator("#inspect details", { hasText: "Throttle" }).getByText("m/s").waitFor();
    await openTab(page, "Steering");
    assert.equal(await page.getByLabel("Merger").inputValue(), "obey_lowest");
    assert.deepEqual((await offered(page)).slice(1), ["Keep headway"]);
    await page.locator("#steering .chip", { hasText: "Throttle" }).waitFor();
  });
});
