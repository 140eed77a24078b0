/** @file The dice page. Whatever is typed goes to `crates/app`, which works out the odds exactly. */

import { fill, html, part, select } from "../dom.js";
import { LatestRequest, onReturn } from "../requests.js";
import { showDiagram } from "./diagram.js";
import { startEditor, typed } from "./editor.js";
import { clearMatch } from "./match.js";
import { showFlips, showGrid } from "./tables.js";

/** @typedef {{fraction: string | null, percent: string, value: number}} Chance */
/** @typedef {{win: Chance, tie: Chance, lose: Chance}} Odds */
/** @typedef {{dice: number[], even: boolean, win: Chance}} Pairing The winner comes first. */
/**
 * @typedef {object} Study Dice are indices into `names`.
 * @property {string[]} names
 * @property {string[]} tags
 * @property {Pairing[]} pairs
 * @property {number[] | null} cycle
 * @property {number[]} pair The dice of `odds` and `grid`.
 * @property {Odds} odds
 * @property {{rows: string[], columns: string[], outcomes: number[][]}} grid
 * @property {{pairs: Pairing[], flipped: boolean[], has_cycle: boolean}[]} [flips] Comes in a second answer.
 */

/** The lists of dice, and the one that each starts on. */
const CHOOSERS = { "row-die": "0", "column-die": "1", "own-die": "0", "other-die": "" };

const request = new LatestRequest();

/** @param {string} reason */
function showProblem(reason) {
  part("problem").textContent = reason;
  document.querySelector("main")?.classList.toggle("stale", reason !== "");
}

function study() {
  const [first, second] = ["row-die", "column-die"].map((id) => Number(select(id).value));
  const show = (/** @type {Study} */ answer) => {
    showProblem("");
    showDiagram(answer);
    showGrid(answer, typed.each);
    showFlips(answer);
  };
  request.run("dice/study", { ...typed, first, second }, show, showProblem);
}

function changed() {
  for (const [id, usual] of Object.entries(CHOOSERS)) {
    const [chooser, { value }] = [select(id), select(id)];
    const options = typed.dice.map(({ name }, index) => html("option", { value: index }, name));
    fill(chooser, usual === "" && html("option", { value: "" }, "The best reply"), ...options);
    chooser.value = value;
    if (chooser.selectedIndex < 0) chooser.value = usual;
  }
  clearMatch();
  study();
}

const load = () =>
  request.run("dice/sets", {}, (/** @type {import("./editor.js").Catalogue} */ all) =>
    startEditor(all, changed),
  );

select("row-die").addEventListener("change", study);
select("column-die").addEventListener("change", study);
onReturn(() => (select("set").length ? study() : load()));
load();
