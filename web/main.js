/** @file Puts the page together. */
import { App } from "./app.js";
import { notice } from "./dom.js";
import { showCharts } from "./panels/charts.js";
import { showInspector } from "./panels/inspector.js";
import { showLegend } from "./panels/legend.js";
import { showSteeringEditor } from "./panels/steering.js";
import { showTabs } from "./panels/tabs.js";
import { showTransport } from "./panels/transport.js";
import { showWorldEditor } from "./panels/world.js";
import { showMap } from "./view/map.js";

export const app = new App();

if (showMap(app)) {
  showTabs(app);
  showTransport(app);
  showLegend(app);
  showCharts(app);
  showInspector(app);
  showSteeringEditor(app);
  showWorldEditor(app);
  app.run();
} else {
  notice("alert", "The studio needs WebGL 2, which this browser lacks or has switched off.");
}
