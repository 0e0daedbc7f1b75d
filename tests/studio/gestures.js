/** @file What a user does to the page, for the tests to share. */
import { readFileSync } from "node:fs";
import { IS_FIREFOX } from "./browser.js";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const offered = (page) =>
  page.getByLabel("Add a behaviour", { exact: true }).locator("option").allTextContents();

/** Playwright hears of no download in Firefox, so there the file is read as the page offers it. */
export async function downloadBy(page, name) {
  if (IS_FIREFOX) {
    await page.evaluate(() => {
      window.offered = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = () => {};
        URL.createObjectURL = (file) => (resolve(file.text()), "");
      });
    });
    await press(page, name);
    return page.evaluate(() => window.offered);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

/** Chooses from a menu such as "Add a behaviour", and confirms. */
export async function addBy(page, label, option) {
  await page.getByLabel(label, { exact: true }).selectOption(option);
  await press(page, `Confirm: ${label.toLowerCase()}`);
}

export async function type(page, name, text) {
  await page.getByRole("spinbutton", { name, exact: true }).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}
