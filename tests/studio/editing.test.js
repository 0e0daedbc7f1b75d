/** @file An edit does that and nothing else, and what is exported runs to the same hash. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { caughtUp, findAgent, inApp, pixelOf, studio, until, visit } from "./browser.js";
import { browser, folder, run, scenario, share } from "./fixtures.js";
import { addBy, downloadBy, openTab, press, type } from "./gestures.js";

const shipped = (name) => join(import.meta.dirname, "../../scenarios", name);
const openCard = (page, title) => page.locator("summary", { hasText: title }).first().click();
const boxOf = (page, name) => page.getByRole("spinbutton", { name, exact: true });
const settings = (...pairs) => pairs.flatMap((pair) => ["--set", pair]);

async function saveBy(page, button, name) {
  writeFileSync(join(folder, name), await downloadBy(page, button));
  return join(folder, name);
}

describe("sheep", () => {
  const path = shipped("wolves-and-sheep.json");
  const field = share(() => studio(path, "--paused"));
  const asset = async () => {
    const name = await field.page.getByLabel("Steering asset").inputValue();
    return (await field.server.ask("catalogue")).assets[name];
  };
  const wander = async () => (await asset()).behaviours.find(({ kind }) => kind === "wander");
  const undo = () => field.page.getByRole("button", { name: "Undo" });

  it("open the editor at the asset that most agents use", async () => {
    const { users } = await field.server.ask("catalogue");
    await openTab(field.page, "Steering");
    await field.page.getByText(`Used by ${Math.max(...Object.values(users))} agents`).waitFor();
  });

  it("keep the keyboard on a slider while its key is held, as one step", async () => {
    const { page } = field;
    const first = await asset();
    await openCard(page, "Wander");
    const pace = page.getByRole("slider", { name: "Pace" });
    await pace.focus();
    for (let repeat = 0; repeat < 25; repeat++) {
      await page.keyboard.down("ArrowRight");
    }
    await page.keyboard.up("ArrowRight");
    const shown = Number(await boxOf(page, "Pace").inputValue());
    await until(async () => (await wander()).pace === shown && undo().isEnabled());
    assert(shown > first.behaviours.find(({ kind }) => kind === "wander").pace);
    assert(await pace.evaluate((slider) => slider === document.activeElement));
    await press(page, "Undo");
    await until(() => undo().isDisabled());
    assert.deepEqual(await asset(), first);
  });

  it("are as they were after a slider is dragged away and back", async () => {
    const { page } = field;
    await type(page, "Pace", "0.4321");
    await until(async () => (await wander()).pace === 0.4321);
    const slider = page.getByRole("slider", { name: "Pace" });
    await slider.evaluate((range) => {
      range.dataset.start = range.value;
      range.value = "900";
      range.dispatchEvent(new Event("input"));
    });
    await until(async () => (await wander()).pace !== 0.4321);
    await slider.evaluate((range) => {
      range.value = range.dataset.start;
      ["input", "pointerup"].forEach((name) => range.dispatchEvent(new Event(name)));
    });
    await until(async () => (await wander()).pace === 0.4321);
    await press(page, "Undo");
    await until(() => undo().isDisabled());
  });

  it("gain no behaviour from keys in the menu, and lose no group that is read", async () => {
    const { page } = field;
    const first = await asset();
    await page.getByLabel("Add a behaviour", { exact: true }).focus();
    for (const key of ["ArrowDown", "ArrowDown", "s"]) {
      await page.keyboard.press(key);
    }
    const card = page.locator("#steering details", { hasText: "Read by" }).first();
    await card.locator("summary").click();
    assert(await card.getByRole("button", { name: "Remove" }).isDisabled());
    await card.locator("summary").click();
    assert.deepEqual(await asset(), first);
  });

  it("keep another page's edit through an undo", async () => {
    const { page, server } = field;
    const first = await wander();
    await type(page, "Pace", "0.9");
    await until(() => undo().isEnabled());
    const other = await visit(browser, server.url);
    await openTab(other.page, "Steering");
    await openCard(other.page, "Wander");
    await type(other.page, "Weight", "0.125");
    await until(async () => (await wander()).weight === 0.125);
    await other.page.close();
    await press(page, "Undo");
    await until(async () => (await wander()).pace === first.pace);
    assert.deepEqual(await wander(), { ...first, weight: 0.125 });
  });

  it("run from either export to the hash of the world on the page", async () => {
    const { page } = field;
    const hash = (...words) => run(...words, "--ticks", "60").state_hash;
    await field.server.step(60);
    const wanted = (await field.server.ask("hash")).hash;
    assert.notEqual(wanted, hash(path));
    const file = await saveBy(page, "Export", "sheep.json");
    const { state_hash, warnings } = run(path, ...settings(`assets=${file}`), "--ticks", "60");
    assert.equal(state_hash, wanted);
    assert.match(String(warnings), /is overridden by a file/);
    const plain = scenario("plain.json", { steering: [{ name: (await asset()).name }] });
    assert.match(
      String(run(path, ...settings(`assets=${plain}`), "--ticks", "1").warnings),
      /overrides an earlier/,
    );
    await openTab(page, "World");
    assert.equal(hash(await saveBy(page, "Download the scenario", "flock.json")), wanted);
  });
});

describe("a room", () => {
  const room = share(() => studio(shipped("room.json"), "--paused"));

  it("still empties after Leave is ticked and undone", async () => {
    const { page, server } = room;
    const leaves = async () =>
      (await server.ask("catalogue")).assets.walker.components.Walker.leave;
    await openTab(page, "Steering");
    await page.locator("#steering summary").getByText("Walker", { exact: true }).click();
    await page.getByLabel("Leave").check();
    await until(leaves);
    await press(page, "Undo");
    await until(async () => !(await leaves()));
    await server.step(750);
    assert.equal((await server.ask("measures")).agents, 0);
  });
});

describe("a town with plumes", () => {
  const keys = {
    start_hour: 8,
    population: { residents: 300, movement: "routed" },
    air: {
      model: "plume",
      assumed: { roads: false, industry: false },
      sources: [{ name: "plant", height: 20 }],
    },
  };
  const town = share(() => studio(scenario("plumes.json", keys), "--paused"));
  const state = () => town.server.ask("state");
  const source = async (wanted) =>
    Object.values((await state()).sources).find(({ name }) => name === wanted);
  const choose = (label) => town.page.getByLabel("Source", { exact: true }).selectOption({ label });

  it("shows the world's number in place of one that is refused", async () => {
    const { page, server } = town;
    await openTab(page, "World");
    await type(page, "From", "999");
    await until(async () => (await boxOf(page, "From").inputValue()) === "270");
    await type(page, "From", "22.5");
    await until(async () => (await server.ask("frame")).wind.from === 22.5);
    await server.ask("rewind", { snapshot: 0 });
    await until(async () => (await boxOf(page, "From").inputValue()) === "270");
  });

  it("writes nothing of one source into another", async () => {
    const { page, server } = town;
    const { id } = await server.ask("source", { x: 50, y: 50, grams_per_second: 1, height: 5 });
    await choose("chimney 1");
    await type(page, "Height", "120");
    await until(async () => (await source("chimney 1")).height === 120);
    /* A tap on the map leaves the keyboard where it is. */
    await inApp(page, (app) =>
      app.selectSource(
        Object.keys(app.state.sources).find((key) => app.state.sources[key].name === "plant"),
      ),
    );
    await type(page, "Grams per second", "2000");
    await until(async () => (await source("plant")).grams_per_second === 2000);
    assert.equal((await source("plant")).height, 20);
    await server.ask("source", { id, remove: true });
  });

  it("downloads a stack's heat, the weather and a routine, with each source once", async () => {
    const { page } = town;
    await type(page, "Diameter", "2");
    await type(page, "Exit temperature", "400");
    await type(page, "Exit velocity", "10");
    await type(page, "Temperature", "275");
    await page.getByText("This hour: 275 K,").waitFor();
    await addBy(page, "Add a routine", "retired");
    await openCard(page, "1. Park");
    await type(page, "Start", "11");
    await until(async () => (await state()).routines["Retired people"].activities[0].start === 11);

    const file = await saveBy(page, "Download the scenario", "heat.json");
    const plant = {
      name: "plant",
      height: 20,
      grams_per_second: 2000,
      diameter: 2,
      exit_temperature: 400,
      exit_velocity: 10,
    };
    const written = (height) =>
      scenario("written.json", {
        ...keys,
        weather: { temperature: 275 },
        routines: [
          {
            name: "Retired people",
            occupations: ["retired"],
            activities: [
              { place: "park", start: 11, hours: 2, spread: 1, days: ["workdays", "weekends"] },
            ],
          },
        ],
        air: { ...keys.air, sources: [{ ...plant, height }] },
      });
    const hash = (...words) => run(...words, "--ticks", "20").state_hash;
    assert.equal(hash(file), hash(written(20)));
    assert.equal(
      hash(file, "--seed", "3", ...settings("air.sources.plant.height=100")),
      hash(written(100), "--seed", "3"),
    );
  });

  it("charts exposure that falls to nothing once the only chimney is removed", async () => {
    const { page, server } = town;
    const chart = page.locator("figure", { hasText: "Recent exposure" });
    await server.step(1000);
    await chart.getByText(/mean [0.]*[1-9]/).waitFor();
    await press(page, "Remove source");
    await until(async () => !(await source("plant")));
    await server.step(1000);
    await server.step(1000);
    await chart.getByText("mean 0 · top 5% 0", { exact: true }).waitFor();
  });

  it("closes a street that is clicked, and opens it again", async () => {
    const { page, server } = town;
    const place = await inApp(page, async (app) => {
      const lines = (await import("/protocol.js")).floats(app.map.lines);
      return [(lines[0] + lines[2]) / 2, (lines[1] + lines[3]) / 2, 0];
    });
    await page.getByLabel("Closed to").selectOption("to everyone");
    await press(page, "Close a street");
    await inApp(page, (app, target) => ((app.camera.target = target), app.refresh()), place);
    const { x, y } = await pixelOf(page, place);
    await page.mouse.click(x, y);
    await page.getByRole("button", { name: "Open", exact: true }).waitFor();
    assert.deepEqual(
      Object.values((await state()).closed).map(({ modes }) => modes),
      [15],
    );
    await press(page, "Open");
    await until(async () => Object.keys((await server.ask("state")).closed).length === 0);
  });

  it("makes its view the focus", async () => {
    const { page } = town;
    await page.getByLabel("Steer those in view").check();
    await until(async () => (await state()).focus.length === 1);
    const [[, , radius]] = (await state()).focus;
    await press(page, "Zoom in");
    await until(async () => (await state()).focus[0][2] < radius);
    await page.getByLabel("Steer those in view").uncheck();
    await until(async () => (await state()).focus.length === 0);
  });

  it("asks before a rewind or a snapshot drops any work", async () => {
    const { page, server } = town;
    const refuse = async (name) => {
      const asked = page
        .waitForEvent("dialog")
        .then(async (dialog) => (await dialog.dismiss(), dialog.message()));
      await press(page, name);
      return asked;
    };
    for (let count = 1; count < 12; count++) {
      await server.ask("snapshot");
    }
    await caughtUp(town);
    const before = await server.ask("hash");
    assert.match(await refuse("Take a snapshot"), /Drop the snapshot of/);
    assert.match(await refuse("Rewind to tick 0"), /the edits made since and 11 later snapshots/);
    assert.deepEqual(await server.ask("hash"), before);
  });
});

describe("a town with traffic", () => {
  const keys = { start_hour: 7.8, population: { residents: 900 }, traffic: {} };
  const town = share(() => studio(scenario("traffic.json", keys), "--paused"));

  it("downloads a closure, which runs as traffic.closed does", async () => {
    const { page, server } = town;
    await server.ask("street", { x: 0, y: 0, reach: 100, closed: 12 });
    const closed = Object.keys((await server.ask("state")).closed).map(Number);
    await openTab(page, "World");
    await page.locator("#world .quiet").getByText("to motor vehicles").waitFor();
    const hash = (path) => run(path, "--ticks", "5").state_hash;
    const downloaded = hash(await saveBy(page, "Download the scenario", "closed.json"));
    assert.equal(downloaded, hash(scenario("shut.json", { ...keys, traffic: { closed } })));
    assert.notEqual(downloaded, hash(join(folder, "traffic.json")));
  });

  it("draws vehicles, and names the one that is clicked", async () => {
    const { page, server } = town;
    let pixel;
    await until(async () => {
      await server.step(300);
      await caughtUp(town);
      return (pixel = await findAgent(page, "Vehicles"));
    });
    await page.locator("#legend").getByText("Vehicles").waitFor();
    assert.equal(await page.locator("#legend").getByText("Others").count(), 0);
    await page.mouse.click(pixel.x, pixel.y);
    await page.getByRole("heading", { name: /^(Car|Van|Lorry|Bus) #/ }).waitFor();
  });
});

describe("two villages with no road between them", () => {
  const node = (id, latitude, longitude) =>
    `<node id="${id}" lat="${latitude}" lon="${longitude}"/>`;
  const way = (id, nodes, key, value) =>
    `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="${key}" v="${value}"/></way>`;
  const nodesOf = (id, east) =>
    [
      [0, 0],
      [0.004, 0],
      [0.002, 0.0001],
      [0.002, 0.0004],
      [0.0023, 0.0004],
      [0.0023, 0.0001],
    ].map(([north, further], index) => node(id + index, north, east + further));
  const waysOf = (id) => [
    way(id, [id, id + 1], "highway", "residential"),
    way(id + 1, [id + 2, id + 3, id + 4, id + 5, id + 2], "building", "house"),
  ];
  const keys = {
    map: { osm: "villages.osm" },
    population: { residents: 6 },
    air: { sources: [{ name: "plant", longitude: 0.003, latitude: 0.002, grams_per_second: 1 }] },
  };
  const land = share(() => {
    const parts = [nodesOf(10, 0), nodesOf(20, 0.008), waysOf(10), waysOf(20)];
    writeFileSync(
      join(folder, "villages.osm"),
      `<osm version="0.6">${parts.flat().join("")}</osm>`,
    );
    return studio(scenario("villages.json", keys), "--paused");
  });

  it("refuse a trip from one to the other", async () => {
    const { page, server } = land;
    await page.getByText("6 residents").waitFor();
    const houses = await inApp(page, ({ buildings }) =>
      buildings.map(({ entity, edges }) => ({
        entity,
        middle: [(edges[0] + edges[8]) / 2, (edges[1] + edges[9]) / 2, 0],
      })),
    );
    const people = await Promise.all(
      houses.map(({ entity }) => server.ask("relatives", { entity })),
    );
    const home = people.findIndex(({ relatives }) => relatives.length > 0);
    await inApp(page, (app, entity) => app.select(entity), people[home].relatives[0].entity);
    await press(page, "Send on a trip");
    await inApp(
      page,
      (app, target) => ((app.camera.target = target), app.refresh()),
      houses[1 - home].middle,
    );
    await page.keyboard.press("Enter");
    await page.getByText("There is no way there.").waitFor();
  });

  it("download a source that was given in degrees once, so that a setting reaches it", async () => {
    const { page, server } = land;
    const [id] = Object.keys((await server.ask("state")).sources);
    await server.ask("source", { id, x: 12, y: 34 });
    await openTab(page, "World");
    const file = await saveBy(page, "Download the scenario", "moved.json");
    const sources = [{ name: "plant", x: 12, y: 34, grams_per_second: 1, height: 100 }];
    assert.equal(
      run(file, ...settings("air.sources.plant.height=100"), "--ticks", "5").state_hash,
      run(scenario("high.json", { ...keys, air: { sources } }), "--ticks", "5").state_hash,
    );
  });
});
