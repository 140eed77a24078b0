/** @file Which dice are chosen. A choice stays with its die when others come and go. */

import { fill, html, notify, part, select } from "../dom.js";
import { hues } from "./names.js";

/** The lists of dice, and the one that each starts on. */
const CHOOSERS = { "row-die": "0", "column-die": "1", "own-die": "0", "other-die": "" };
const FIRST_PLAYERS = 3;

/** @type {string[]} */
let names = [];

/** The dice of the contest. */
export const players = () =>
  [...part("players").querySelectorAll("input")].flatMap(({ checked }, die) => (checked ? [die] : []));

/** @param {string[]} next The names of the dice now. */
export function offerDice(next) {
  // As many dice as before keep their places, also while one is being renamed.
  const place = (/** @type {number} */ die) =>
    next.length === names.length ? die : next.indexOf(names[die]);
  const staying = [...names.keys()].filter((die) => place(die) >= 0).length;
  const isSameSet = staying > 0 && staying >= Math.max(names.length, next.length) - 1;
  let gone = "";
  for (const [id, usual] of Object.entries(CHOOSERS)) {
    const [chooser, { value }] = [select(id), select(id)];
    const options = next.map((name, index) => html("option", { value: index }, name));
    fill(chooser, usual === "" && html("option", { value: "" }, "Best reply"), ...options);
    chooser.value = value && String(place(Number(value)));
    if (chooser.selectedIndex >= 0) continue;
    gone = names[Number(value)] ?? gone;
    chooser.value = usual;
  }
  if (gone && select("row-die").value === select("column-die").value) {
    select("column-die").value = select("row-die").value === "0" ? "1" : "0";
  }
  if (gone && isSameSet) notify(`${gone} is gone, so another die is chosen in its place.`);

  const playing = isSameSet ? players().map(place) : [...Array(FIRST_PLAYERS).keys()];
  const box = (/** @type {string} */ name, /** @type {number} */ die) =>
    html(
      "label",
      { class: `check chip ${hues(next)[die]}` },
      html("input", { type: "checkbox", checked: playing.includes(die) }),
      name,
    );
  fill(part("players"), ...next.map(box));
  const opponents = Number(select("opponents").value) || 2;
  const counts = next.slice(1).map((_, fewer) => html("option", {}, String(fewer + 1)));
  fill(select("opponents"), ...counts);
  select("opponents").value = String(Math.min(opponents, counts.length));
  names = next;
}
