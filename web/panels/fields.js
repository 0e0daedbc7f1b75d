/** @file Controls for reflected fields: sliders with units and ranges, switches, menus and text. */
import { box, element, menu, quiet, span } from "../dom.js";
import { capital, number, words } from "../format.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {number} minimum
 * @property {number} maximum With the minimum, 0 for any value.
 * @property {string} [unit]
 * @property {string} [description]
 * @property {string} [choices] Separated by |.
 * @property {boolean} [whole]
 */

/**
 * @template Value
 * @typedef {(value: Value, isFinal: boolean) => unknown} Change A drag ends with a final one.
 */

const STEPS = 1000;

/**
 * How a slider's travel, from 0 to 1, maps to values. A range that dwarfs the present value is
 * bent, so that the useful part of it is not a few pixels wide.
 * @param {Field} field
 * @param {number} value
 */
function scaleOf({ minimum, maximum, whole }, value) {
  const reach = Math.max(10, 4 * Math.abs(value));
  const [low, high] = minimum === 0 && maximum === 0 ? [-reach, reach] : [minimum, maximum];
  const knee = Math.max(Math.abs(value) / 4, 0.25);
  const isBent =
    Math.max(high, -low) > 400 || (!whole && high - low > 40 * Math.abs(value) && value !== 0);
  const bend = (/** @type {number} */ x) => (isBent ? Math.asinh(x / knee) : x);
  const unbend = (/** @type {number} */ x) => (isBent ? Math.sinh(x) * knee : x);
  const length = bend(high) - bend(low);
  return {
    low,
    high,
    steps: whole && !isBent ? high - low : STEPS,
    travelOf: (/** @type {number} */ x) => (bend(x) - bend(low)) / length,
    valueAt(/** @type {number} */ travel) {
      const exact = unbend(bend(low) + travel * length);
      return Math.max(
        low,
        Math.min(whole ? Math.round(exact) : Number(exact.toPrecision(3)), high),
      );
    },
  };
}

/**
 * @param {Field} field
 * @param {HTMLElement[]} controls
 */
const labelled = ({ name, unit, description = "" }, ...controls) =>
  element(
    "div",
    { className: "field", title: description },
    span(capital(words(name)), unit && quiet(` ${unit}`)),
    ...controls,
  );

/**
 * @param {Field} field
 * @param {number} value
 * @param {Change<number>} change
 */
export function slider(field, value, change) {
  const { low, high, steps, travelOf, valueAt } = scaleOf(field, value);
  const ariaLabel = capital(words(field.name));
  const range = element("input", { type: "range", min: "0", max: String(steps), ariaLabel });
  const entry = element("input", {
    type: "number",
    step: field.whole ? "1" : "any",
    required: true,
    ariaLabel,
  });
  if (field.minimum !== 0 || field.maximum !== 0) {
    entry.min = String(field.minimum);
    entry.max = String(field.maximum);
    entry.title = range.title = `${field.minimum} to ${field.maximum} ${field.unit ?? ""}`;
  }
  const show = (/** @type {number} */ shown) => {
    entry.value = String(shown);
    range.style.setProperty("--filled", `${100 * travelOf(shown)}%`);
    range.ariaValueText = `${shown} ${field.unit ?? ""}`;
    return shown;
  };
  const place = (/** @type {number} */ shown) => {
    range.valueAsNumber = travelOf(shown) * steps;
    return show(shown);
  };
  range.oninput = () => change(show(valueAt(range.valueAsNumber / steps)), false);
  range.onchange = () => change(valueAt(range.valueAsNumber / steps), true);
  entry.onchange = () => entry.reportValidity() && change(place(entry.valueAsNumber), true);
  place(value);
  return labelled(field, entry, box("track", number(low), range, number(high)));
}

/**
 * The control that suits a value as JSON has it.
 * @param {Field} field
 * @param {unknown} value
 * @param {Change<unknown>} change
 * @returns {HTMLElement}
 */
export function control(field, value, change) {
  const ariaLabel = capital(words(field.name));
  if (Array.isArray(value)) {
    const items = value.map((item, index) =>
      control(
        { ...field, name: `${field.name} ${value.length <= 3 ? "xyz"[index] : index}` },
        item,
        (fresh, isFinal) => {
          value[index] = fresh;
          change(value, isFinal);
        },
      ),
    );
    return box("stack", ...items);
  }
  if (typeof value === "number") {
    return slider(field, value, change);
  }
  if (field.choices) {
    return labelled(
      field,
      menu(ariaLabel, field.choices.split("|"), String(value), (chosen) => change(chosen, true)),
    );
  }
  const isSwitch = typeof value === "boolean";
  const input = element(
    "input",
    isSwitch
      ? { type: "checkbox", checked: value, ariaLabel }
      : { type: "text", value: String(value), ariaLabel },
  );
  input.onchange = () => change(isSwitch ? input.checked : input.value, true);
  return labelled(field, input);
}
