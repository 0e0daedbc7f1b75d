/** @file One browser and one folder for a file of tests. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, beforeEach } from "node:test";
import { BURGH, launch, stopServers, visit } from "./browser.js";

export const folder = mkdtempSync(join(tmpdir(), "burgh-studio-"));
export let browser;

before(async () => (browser = await launch()));
after(async () => {
  await Promise.all([browser?.close(), stopServers()]);
  rmSync(folder, { recursive: true });
});

/**
 * @param {string} name
 * @param {object} keys
 */
export function scenario(name, keys) {
  writeFileSync(join(folder, name), JSON.stringify({ burgh: 1, ...keys }));
  return join(folder, name);
}

/** Gives the tests of a group one server and one page, which must end with no errors. */
export function share(start) {
  const shared = { faults: [] };
  beforeEach(async () => {
    if (!shared.server) {
      shared.server = await start();
      Object.assign(shared, await visit(browser, shared.server.url));
    }
  });
  after(async () => {
    await shared.page?.close();
    assert.deepEqual(shared.faults, []);
  });
  return shared;
}

/** The summary of `burgh run`. */
export const run = (...words) =>
  JSON.parse(execFileSync(BURGH, ["run", ...words, "--threads", "1", "--json"], { stdio: "pipe" }));
