/** @file The tabs of the side panel. */
import { button, byId, fill } from "../dom.js";
import { capital } from "../format.js";

/** @import {App} from "../app.js" */

const PANELS = ["inspect", "steering", "world"];

/** @param {string} chosen */
export function openPanel(chosen) {
  for (const id of PANELS) {
    byId(id).hidden = id !== chosen;
    Object.assign(byId(`${id}-tab`), {
      ariaSelected: String(id === chosen),
      tabIndex: id === chosen ? 0 : -1,
    });
  }
}

/** @param {App} app */
export function showTabs(app) {
  const tabs = PANELS.map((id, index) =>
    button(capital(id), () => openPanel(id), {
      id: `${id}-tab`,
      role: "tab",
      onkeydown: ({ key }) => {
        const step = { ArrowRight: 1, ArrowLeft: PANELS.length - 1 }[key];
        if (step) {
          const next = tabs[(index + step) % tabs.length];
          next.click();
          next.focus();
        }
      },
    }),
  );
  fill(byId("tabs"), ...tabs);
  openPanel("inspect");
  app.on("select", () => app.selected && openPanel("inspect"));
  app.on("source", () => openPanel("world"));
}
