/** @file The dice as they are typed. Choosing another set puts one's own aside, and every change can be undone. */

import { onNavigate } from "../address.js";
import { button, fill, html, part, select } from "../dom.js";
import { offerUndo } from "../undo.js";
import { Work } from "../work.js";
import { KEY, linkedDice, showLink } from "./link.js";
import { hues } from "./names.js";

/** @typedef {{name: string, faces: string}} Die */
/** @typedef {{sets: {name: string, dice: Die[]}[], max_dice: number, max_each: number}} Catalogue */
/** @typedef {import("./link.js").Typed} Typed */
/** @typedef {Typed & {aside?: Die[][]}} Kept `aside` has the visitor's other sets. */

const OWN = "own";
const LONGEST_TITLE = 40;

/** @type {Typed} What the page shows. */
export const typed = { dice: [], each: 1 };

/**
 * @param {Die[]} dice
 * @param {Die[]} others
 */
const areSame = (dice, others) =>
  dice.length === others.length &&
  dice.every(({ name, faces }, index) => name === others[index].name && faces === others[index].faces);

/**
 * @param {unknown} dice
 * @returns {dice is Die[]}
 */
const isSet = (dice) =>
  Array.isArray(dice) &&
  dice.length > 0 &&
  dice.every((die) => typeof die?.name === "string" && typeof die.faces === "string");

/** @param {Die[]} dice */
function describe(dice) {
  const text = `Yours: ${dice.map(({ name, faces }) => `${name} ${faces}`).join(", ")}`;
  return text.length > LONGEST_TITLE ? `${text.slice(0, LONGEST_TITLE)}…` : text;
}

/**
 * @param {Catalogue} catalogue
 * @param {() => void} listener Hears of every change, and once at the start.
 */
export function startEditor({ sets, max_dice, max_each }, listener) {
  /** Dice from a link are only shown, until the visitor changes them. */
  let linked = linkedDice();
  /** @type {Work<Kept>} */
  const work = new Work(KEY, (_, cause) => {
    if (cause !== "outside") linked = null;
    if (!linked) showAll();
  });
  /** @returns {Kept} An imported file can hold anything. */
  const kept = () => {
    const { dice, each = 1, aside } = work.value ?? {};
    return {
      dice: isSet(dice) ? dice : sets[0].dice,
      each: Number.isInteger(each) && each >= 1 && each <= max_each ? each : 1,
      aside: Array.isArray(aside) ? aside.filter(isSet) : [],
    };
  };
  const builtIn = (/** @type {Die[]} */ dice) => sets.find((set) => areSame(set.dice, dice));

  /**
   * What is kept once these dice have taken the place of the present ones.
   * @param {Die[]} dice
   */
  function turnedTo(dice) {
    const { dice: present, each, aside = [] } = kept();
    const all = builtIn(present) || aside.some((set) => areSame(set, present)) ? aside : [present, ...aside];
    return { dice, each, aside: all.filter((set) => !areSame(set, dice)) };
  }

  /** The values of the sets that are put aside, in the list. The latest is `own`, unless the present set is. */
  const asideValues = () =>
    turnedTo(typed.dice).aside.map((_, index) =>
      index === 0 && builtIn(typed.dice) ? OWN : `${OWN}-${index}`,
    );

  /**
   * @param {() => Partial<Kept>} changes
   * @param {string} what Completes "Undo …".
   */
  function change(changes, what, isTyping = false) {
    // A change to dice that another tab has just replaced would bring the old ones back.
    if (work.catchUp() && !linked) return;
    if (linked) work.change({ ...turnedTo(linked.dice), each: linked.each }, "taking the link's dice");
    linked = null;
    work.change({ ...kept(), ...changes() }, what, { isTyping });
    // New rows would take the keyboard from the one that is typed in.
    if (isTyping) show();
    else showAll();
  }

  function showAll() {
    const focused = document.activeElement?.closest("#editor input")?.ariaLabel;
    fill(part("editor"), ...(linked ?? kept()).dice.map(row));
    [...part("editor").querySelectorAll("input")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    show();
  }

  function show() {
    const { dice, each } = linked ?? kept();
    Object.assign(typed, { dice, each });
    const colors = hues(dice.map(({ name }) => name));
    [...part("editor").children].forEach((row, index) => (row.className = `die ${colors[index]}`));
    const title = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replace("-", " ");
    const values = asideValues();
    fill(
      select("set"),
      ...sets.map(({ name }) => html("option", { value: name }, title(name))),
      !builtIn(dice) && html("option", { value: OWN }, linked ? "From the link" : "Your own"),
      ...turnedTo(dice).aside.map((set, index) => html("option", { value: values[index] }, describe(set))),
    );
    select("set").value = builtIn(dice)?.name ?? OWN;
    select("each").value = String(each);
    button("add").disabled = dice.length >= max_dice;
    button("forget").hidden = Boolean(linked || builtIn(dice));
    showLink(typed, !linked);
    listener();
  }

  /**
   * @param {Die} die
   * @param {number} index
   * @param {Die[]} all
   */
  function row(die, index, all) {
    /** @param {keyof Die} key */
    const field = (key) => {
      const label = `Die ${index + 1}: ${key}`;
      const box = html("input", { type: "text", value: die[key], spellcheck: "false", "aria-label": label });
      const retyped = () => ({ dice: typed.dice.with(index, { ...typed.dice[index], [key]: box.value }) });
      box.addEventListener("input", () => change(retyped, `typing the ${key} of die ${index + 1}`, true));
      return box;
    };
    const remove = {
      class: "quiet icon",
      "aria-label": `Remove die ${index + 1}`,
      disabled: all.length <= 2,
      click: () =>
        change(() => ({ dice: typed.dice.toSpliced(index, 1) }), `removing ${typed.dice[index].name}`),
    };
    return html("div", {}, field("name"), field("faces"), html("button", remove, "×"));
  }

  for (let count = 1; count <= max_each; count++) {
    select("each").add(html("option", { value: count }, count === 1 ? "1 die" : `${count} dice`));
  }
  select("set").addEventListener("change", () => {
    const { value } = select("set");
    const dice =
      sets.find(({ name }) => name === value)?.dice ??
      turnedTo(typed.dice).aside[asideValues().indexOf(value)];
    change(() => turnedTo(dice), "choosing a set");
  });
  select("each").addEventListener("change", () => {
    const each = Number(select("each").value);
    change(() => ({ each }), "changing the number of dice");
  });
  button("add").addEventListener("click", () => {
    const isFree = (/** @type {string} */ letter) =>
      typed.dice.every(({ name }) => name.toUpperCase() !== letter);
    const die = { faces: "1 2 3 4 5 6", name: [..."ABCDEFGHIJ"].find(isFree) ?? "" };
    change(() => ({ dice: [...typed.dice, die] }), "adding a die");
  });
  button("forget").addEventListener("click", () => {
    change(() => ({ dice: sets[0].dice }), "deleting your set");
    button("undo").focus();
  });
  onNavigate(() => {
    linked = linkedDice();
    showAll();
  });
  offerUndo(work);
  showAll();
}
