/** @file The steering asset editor. It edits the JSON of an asset, and sends the whole each time. */
import { ask, coalesced } from "../connection.js";
import { box, button, byId, download, element, fill, heading, menu, quiet } from "../dom.js";
import { capital, words } from "../format.js";
import { control } from "./fields.js";
import { openPanel } from "./tabs.js";

/** @import {App} from "../app.js" */
/** @import {Field} from "./fields.js" */

/**
 * @typedef {{kind: string, name?: string, group?: string} & Record<string, unknown>} Part
 * @typedef {"behaviours" | "neighbours" | "rays"} ListRole
 * @typedef {Record<ListRole, Part[]> & {name: string, merger: Part, mover: Part,
 *   components: Record<string, Record<string, unknown>>}} Asset
 * @typedef {{role: string, name: string, description: string, result: string, reads: string,
 *   fields: Field[], needs: string[], accepts: string[]}} Kind
 * @typedef {{kinds: Kind[], assets: Record<string, Asset>,
 *   components: Record<string, Record<string, Field[]>>}} Catalogue
 */

/** @param {Part} part */
const nameOf = (part) => part.name ?? part.kind;

/** @param {string} name */
const titleOf = (name) => capital(words(name));

/** @param {string} name Opens the editor at this asset. */
export function editAsset(name) {
  byId("steering").dispatchEvent(new CustomEvent("edit", { detail: name }));
  openPanel("steering");
}

class Editor {
  /** @type {Catalogue} The assets as the world last had them. */
  catalogue = { kinds: [], assets: {}, components: {} };
  /** @type {Asset | null} What is on screen. */
  draft = null;
  /** @type {Asset[]} */ past = [];
  /** @type {Asset[]} */ future = [];
  /** A merger that waits for a yes, because some behaviours do not fit it. */ proposed = "";
  /** The cards that are open. */ opened = new Set();
  /** Sliders send as they move, and the panel must hold still under them. */ isSliding = false;
  /** Changes to the world, one at a time and in order. */ queue = Promise.resolve();
  panel = byId("steering");
  undoButton = button("Undo", () => this.travel(this.past, this.future));
  redoButton = button("Redo", () => this.travel(this.future, this.past));
  preview = coalesced(() =>
    this.enqueue(() => this.app.command("steering", { asset: this.draft })),
  );

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** @param {() => Promise<unknown>} task */
  enqueue(task) {
    this.queue = this.queue
      .then(task)
      .then(undefined, () => {})
      .then(() => {});
    return this.queue;
  }

  /**
   * Reads the assets back, and draws the panel again if they differ from what is on screen.
   * @param {string} [name]
   */
  async load(name = this.draft?.name ?? "") {
    this.catalogue = await ask("catalogue");
    const asset = this.catalogue.assets[name] ?? Object.values(this.catalogue.assets)[0] ?? null;
    if (!asset || JSON.stringify(asset) !== JSON.stringify(this.draft)) {
      this.draft = structuredClone(asset);
      this.render();
    }
    this.undoButton.disabled = !this.past.length;
    this.redoButton.disabled = !this.future.length;
  }

  /** Makes the draft the world's, as one step that can be undone. */
  commit() {
    const asset = structuredClone(this.draft);
    this.proposed = "";
    this.enqueue(async () => {
      if (asset && (await this.app.command("steering", { asset }))) {
        this.past.push(this.catalogue.assets[asset.name]);
        this.future = [];
        this.catalogue.assets[asset.name] = asset;
      }
      this.isSliding = false;
      /* A later change is on its way, and will read the result back itself. */
      if (JSON.stringify(asset) === JSON.stringify(this.draft)) {
        await this.load();
      }
    });
  }

  /** @param {(draft: Asset) => unknown} change Of the asset's structure. */
  restructure(change) {
    if (this.draft) {
      change(this.draft);
      this.commit();
      this.render();
    }
  }

  /**
   * @param {Asset[]} from
   * @param {Asset[]} to
   */
  travel(from, to) {
    this.proposed = "";
    this.enqueue(async () => {
      const asset = from.pop();
      if (asset && (await this.app.command("steering", { asset }))) {
        to.push(this.catalogue.assets[asset.name]);
      }
      await this.load(asset?.name);
    });
  }

  /** @param {string} role */
  kinds(role) {
    return this.catalogue.kinds.filter((kind) => kind.role === role);
  }

  /**
   * @param {string} role
   * @param {string} name
   */
  kind(role, name) {
    return this.kinds(role).find((kind) => kind.name === name);
  }

  /**
   * @param {Asset} asset
   * @param {string} merger
   */
  misfits(asset, merger) {
    return asset.behaviours.filter(
      ({ kind }) => !this.kind("merger", merger)?.accepts.includes(kind),
    );
  }

  /** @param {string} merger */
  changeMerger(merger) {
    this.restructure((draft) => {
      const misfits = this.misfits(draft, merger);
      draft.behaviours = draft.behaviours.filter((part) => !misfits.includes(part));
      draft.merger = { kind: merger };
    });
  }

  /**
   * @param {Field[]} fields
   * @param {Record<string, unknown>} values
   */
  controls(fields, values) {
    return fields
      .filter(({ name }) => name in values)
      .map((field) =>
        control(field, values[field.name], (value, isFinal) => {
          values[field.name] = value;
          this.isSliding = true;
          return isFinal ? this.commit() : this.preview();
        }),
      );
  }

  /**
   * @param {string} key
   * @param {import("../dom.js").Child[]} title
   * @param {import("../dom.js").Child[]} contents
   */
  card(key, title, ...contents) {
    const card = element(
      "details",
      { open: this.opened.has(key) },
      element("summary", {}, ...title),
      box("stack", ...contents),
    );
    card.ontoggle = () => (card.open ? this.opened.add(key) : this.opened.delete(key));
    return card;
  }

  /**
   * @param {Asset} asset
   * @param {ListRole} role
   * @param {Part} part
   * @param {number} index
   */
  partCard(asset, role, part, index) {
    const kind = this.kind(role, part.kind);
    const groups = kind?.reads ? asset[/** @type {ListRole} */ (kind.reads)].map(nameOf) : [];
    const group = { name: "group", minimum: 0, maximum: 0, choices: groups.join("|") };
    const remove = () =>
      this.restructure((draft) => {
        draft[role].splice(index, 1);
        draft.behaviours
          .filter((reader) => reader.group === nameOf(part))
          .forEach((reader) => delete reader.group);
      });
    const raise = () =>
      this.restructure((draft) =>
        draft[role].splice(index - 1, 0, ...draft[role].splice(index, 1)),
      );
    return this.card(
      `${role} ${nameOf(part)}`,
      [titleOf(nameOf(part)), quiet(part.group ?? (part.name ? part.kind : ""))],
      quiet(kind?.description ?? ""),
      ...this.controls([...(groups.length > 1 ? [group] : []), ...(kind?.fields ?? [])], part),
      box(
        "row",
        role === "behaviours" && index > 0 && button("Move up", raise),
        button("Remove", remove),
      ),
    );
  }

  /**
   * @param {Asset} asset
   * @param {ListRole} role
   * @param {string} invitation
   * @param {string[]} offered
   */
  partList(asset, role, invitation, offered) {
    const add = (/** @type {string} */ kind) =>
      this.restructure((draft) => {
        const taken = [...draft.behaviours, ...draft.neighbours, ...draft.rays].map(nameOf);
        let name = kind;
        for (let copy = 2; taken.includes(name); copy++) {
          name = `${kind}_${copy}`;
        }
        draft[role].push({ kind, name });
        this.opened.add(`${role} ${name}`);
      });
    const adder = this.kindMenu(invitation, offered, "", add);
    adder.prepend(new Option(`${invitation}…`, "", true, true));
    adder.disabled = offered.length === 0;
    return box(
      "cards",
      ...asset[role].map((part, index) => this.partCard(asset, role, part, index)),
      adder,
    );
  }

  /**
   * @param {string} label
   * @param {string[]} names
   * @param {string} value
   * @param {(name: string) => unknown} choose
   */
  kindMenu(label, names, value, choose) {
    return menu(
      label,
      names.map((name) => [name, titleOf(name)]),
      value,
      choose,
    );
  }

  /**
   * @param {Asset} asset
   * @param {"merger" | "mover"} role
   * @param {string} shown
   * @param {(name: string) => unknown} choose
   */
  singlePart(asset, role, shown, choose) {
    const kind = this.kind(role, shown);
    const controls =
      shown === asset[role].kind ? this.controls(kind?.fields ?? [], asset[role]) : [];
    return box(
      "cards",
      this.kindMenu(
        capital(role),
        this.kinds(role).map(({ name }) => name),
        shown,
        choose,
      ),
      quiet(kind?.description ?? ""),
      controls.length > 0 && this.card(role, ["Parameters"], ...controls),
    );
  }

  /** @param {string} merger Or "" to withdraw the proposal. */
  propose(merger) {
    this.proposed = merger === this.draft?.merger.kind ? "" : merger;
    this.render();
  }

  /** @param {Asset} asset */
  caution(asset) {
    const misfits = this.misfits(asset, this.proposed);
    return element(
      "div",
      { className: "caution stack", role: "alert" },
      `These behaviours do not fit “${words(this.proposed)}”:`,
      box("row", ...misfits.map((part) => box("chip", titleOf(nameOf(part))))),
      box(
        "row",
        button("Remove them and switch", () => this.changeMerger(this.proposed), {
          className: "primary",
        }),
        button("Cancel", () => this.propose("")),
      ),
    );
  }

  /** @param {Asset} asset */
  components(asset) {
    const needed = this.catalogue.components[asset.name] ?? {};
    const users = [
      this.kind("merger", asset.merger.kind),
      ...asset.behaviours.map(({ kind }) => this.kind("behaviours", kind)),
    ];
    const chips = Object.keys(needed).map((name) => {
      const names = users.flatMap((kind) => (kind?.needs.includes(name) ? [words(kind.name)] : []));
      return element(
        "div",
        { className: "chip", title: names.length ? `For ${names.join(", ")}` : "" },
        name,
      );
    });
    const cards = Object.entries(asset.components)
      .filter(([, values]) => Object.keys(values).length)
      .map(([name, values]) =>
        this.card(name, [name], ...this.controls(needed[name] ?? [], values)),
      );
    return box(
      "stack",
      quiet("These choices need the following, and each agent is given them."),
      box("row", ...chips),
      ...cards,
    );
  }

  /** @param {Asset} asset */
  toolbar(asset) {
    const chooser = menu("Steering asset", Object.keys(this.catalogue.assets), asset.name, (name) =>
      this.open(name),
    );
    chooser.className = "grow";
    const save = () =>
      download(`${asset.name}.json`, `${JSON.stringify({ steering: [this.draft] }, null, 2)}\n`);
    return box("row", chooser, this.undoButton, this.redoButton, button("Export", save));
  }

  /** @param {string} name */
  open(name) {
    this.proposed = "";
    this.enqueue(() => this.load(name));
  }

  render() {
    const asset = this.draft;
    if (!asset) {
      fill(this.panel, quiet("This world has no steering assets."));
      return;
    }
    const focused = this.panel.contains(document.activeElement) ? document.activeElement : null;
    const chooseMerger = (/** @type {string} */ name) =>
      this.misfits(asset, name).length ? this.propose(name) : this.changeMerger(name);
    const namesOf = (/** @type {string} */ role) => this.kinds(role).map(({ name }) => name);
    fill(
      this.panel,
      this.toolbar(asset),
      heading("Merger"),
      this.singlePart(asset, "merger", this.proposed || asset.merger.kind, chooseMerger),
      this.proposed && this.caution(asset),
      heading("Behaviours"),
      this.partList(
        asset,
        "behaviours",
        "Add a behaviour",
        this.kind("merger", asset.merger.kind)?.accepts ?? [],
      ),
      heading("Senses"),
      this.partList(asset, "neighbours", "Add a neighbour group", namesOf("neighbours")),
      this.partList(asset, "rays", "Add rays", namesOf("rays")),
      heading("Mover"),
      this.singlePart(asset, "mover", asset.mover.kind, (kind) =>
        this.restructure((draft) => (draft.mover = { kind })),
      ),
      heading("Components"),
      this.components(asset),
    );
    /* The keyboard keeps its place: on the same menu if there is one, or else on the merger's. */
    const menus = [...this.panel.querySelectorAll("select")];
    if (focused instanceof HTMLElement) {
      const same = focused.isConnected
        ? focused
        : menus.find(({ ariaLabel }) => ariaLabel === focused.ariaLabel);
      (same ?? menus[1]).focus({ preventScroll: true });
    }
  }
}

/** @param {App} app */
export function showSteeringEditor(app) {
  const editor = new Editor(app);
  /* Another page's edit, or a rewind, may have changed the assets. */
  app.on(
    "state",
    coalesced(() => editor.enqueue(async () => editor.isSliding || editor.load())),
  );
  editor.panel.addEventListener("edit", (event) =>
    editor.open(/** @type {CustomEvent} */ (event).detail),
  );
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "range";
    if (
      !editor.panel.hidden &&
      !isTyping &&
      (event.ctrlKey || event.metaKey) &&
      event.key.toLowerCase() === "z"
    ) {
      event.preventDefault();
      (event.shiftKey ? editor.redoButton : editor.undoButton).click();
    }
  });
}
