/** @file The dice as they are typed, and the colour of each. */

import { onNavigate } from "../address.js";
import { button, fill, html, part, select } from "../dom.js";
import { keep, recall } from "../storage.js";
import { linkedDice, showLink } from "./link.js";

/** @typedef {{name: string, faces: string}} Die */
/** @typedef {{sets: {name: string, dice: Die[]}[], max_dice: number, max_each: number}} Catalogue */

const HUES = ["red", "green", "blue", "yellow", "magenta", "sky", "olive", "purple", "grey"];
const OWN = "own";

/** @returns {import("./link.js").Typed} */
const addressed = () => linkedDice() ?? recall("dice", { dice: [], each: 1 });
export const typed = addressed();

/**
 * A die that is named after a colour has it, and the others share out the rest.
 * @param {string[]} names
 */
export function hues(names) {
  const named = names.map((name) => HUES.find((hue) => hue === name.trim().toLowerCase()));
  const free = HUES.filter((hue) => !named.includes(hue));
  return named.map((hue) => hue ?? free.shift() ?? "grey");
}

/**
 * @param {Catalogue} catalogue
 * @param {() => void} listener Hears of every change, and once at the start.
 */
export function startEditor({ sets, max_dice, max_each }, listener) {
  function changed() {
    const colors = hues(typed.dice.map(({ name }) => name));
    [...part("editor").children].forEach((row, index) => (row.className = `die ${colors[index]}`));
    select("set").value =
      sets.find(({ dice }) => JSON.stringify(dice) === JSON.stringify(typed.dice))?.name ?? OWN;
    button("add").disabled = typed.dice.length >= max_dice;
    if (showLink(typed)) keep("dice", typed);
    listener();
  }

  /** @param {Die[]} dice */
  function show(dice) {
    typed.dice = structuredClone(dice);
    fill(part("editor"), ...typed.dice.map(row));
    changed();
  }

  /**
   * @param {Die} die
   * @param {number} index
   */
  function row(die, index) {
    /** @param {keyof Die} key */
    const field = (key) => {
      const box = html("input", {
        type: "text",
        value: die[key],
        spellcheck: "false",
        "aria-label": `Die ${index + 1}: ${key}`,
      });
      box.addEventListener("input", () => {
        die[key] = box.value;
        changed();
      });
      return box;
    };
    const click = () => show(typed.dice.toSpliced(index, 1));
    const remove = {
      class: "quiet icon",
      "aria-label": `Remove die ${index + 1}`,
      disabled: typed.dice.length <= 2,
      click,
    };
    return html("div", {}, field("name"), field("faces"), html("button", remove, "×"));
  }

  const title = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replace("-", " ");
  const options = sets.map(({ name }) => html("option", { value: name }, title(name)));
  fill(select("set"), ...options, html("option", { value: OWN, disabled: true }, "Your own"));
  for (let count = 1; count <= max_each; count++) {
    select("each").add(
      html(
        "option",
        { value: count, selected: count === typed.each },
        count === 1 ? "1 die" : `${count} dice`,
      ),
    );
  }
  select("set").addEventListener("change", () => show(sets[select("set").selectedIndex].dice));
  select("each").addEventListener("change", () => {
    typed.each = Number(select("each").value);
    changed();
  });
  button("add").addEventListener("click", () => {
    const name = [..."ABCDEFGHIJ"].find((letter) =>
      typed.dice.every((die) => die.name.toUpperCase() !== letter),
    );
    show([...typed.dice, { name: name ?? "", faces: "1 2 3 4 5 6" }]);
  });
  const showTyped = () => show(typed.dice.length ? typed.dice : sets[0].dice);
  onNavigate(() => {
    select("each").value = String(Object.assign(typed, addressed()).each);
    showTyped();
  });
  showTyped();
}
