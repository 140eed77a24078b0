/** @file The dice page. Whatever is typed goes to `crates/app`, which works out the odds exactly. */

import { part, select } from "../dom.js";
import { LatestRequest, onReturn } from "../requests.js";
import { offerDice } from "./choices.js";
import { showDiagram } from "./diagram.js";
import { startEditor, typed } from "./editor.js";
import { clearExploration, explore } from "./explore.js";
import { offerFiles } from "./files.js";
import { clearMatch } from "./match.js";
import { showFlips, showGrid } from "./tables.js";

/** @typedef {{fraction: string | null, percent: string, value: number}} Chance */
/** @typedef {{win: Chance, tie: Chance, lose: Chance}} Odds */
/** @typedef {Odds & {dice: number[], even: boolean}} Pairing The winner comes first. */
/**
 * @typedef {object} Study Dice are indices into `names`.
 * @property {string[]} names
 * @property {Pairing[]} pairs
 * @property {number[] | null} cycle
 * @property {number[]} pair The dice of `odds` and `grid`.
 * @property {Odds} odds
 * @property {{rows: string[], columns: string[], outcomes: number[][]}} grid
 * @property {{pairs: Pairing[], flipped: boolean[], has_cycle: boolean}[]} [flips] Comes in a second answer.
 */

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
    if (!answer.flips) explore();
    showFlips(answer, select("each").length);
  };
  request.run("dice/study", { ...typed, first, second }, show, showProblem);
}

function changed() {
  offerDice(typed.dice.map(({ name }) => name));
  clearMatch();
  clearExploration();
  study();
}

const load = () =>
  request.run("dice/sets", {}, (/** @type {import("./editor.js").Catalogue} */ all) =>
    startEditor(all, changed),
  );

for (const id of ["row-die", "column-die"]) part(id).addEventListener("change", study);
for (const id of ["players", "opponents", "call-more"]) part(id).addEventListener("change", explore);
offerFiles(part("sum-files"), () => typed);
onReturn(() => (select("set").length ? study() : load()));
load();
