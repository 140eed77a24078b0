/** @file The grid of face pairs, and the flips over the number of dice. */

import { fill, html, part } from "../dom.js";
import { hues } from "./editor.js";

/** @import { Chance, Study } from "./main.js" */

/** @param {Chance} chance */
export const inWords = ({ fraction, percent }) =>
  fraction && !fraction.endsWith("/1") ? `${fraction} (${percent})` : percent;

/**
 * @param {Study} study
 * @param {number} each
 */
export function showGrid({ names, tags, pair, grid, odds }, each) {
  const [colors, [first, second]] = [hues(names), pair];
  const cell = (/** @type {number} */ outcome) => {
    const winner = outcome > 0 ? first : second;
    return outcome
      ? html("td", { class: colors[winner] }, [...tags[winner]].slice(0, 3).join(""))
      : html("td", {}, "=");
  };
  fill(
    part("grid"),
    html(
      "tr",
      {},
      html("td"),
      ...grid.columns.map((face) => html("th", { scope: "col", class: colors[second] }, face)),
    ),
    ...grid.rows.map((face, row) =>
      html(
        "tr",
        {},
        html("th", { scope: "row", class: colors[first] }, face),
        ...grid.outcomes[row].map(cell),
      ),
    ),
  );
  const rules = each > 1 ? `The grid is for one die each. With ${each} each, ` : "";
  const ties = odds.tie.value ? `, ties ${inWords(odds.tie)}` : "";
  part("grid-odds").textContent =
    `${rules}${names[first]} wins ${inWords(odds.win)}${ties} and loses ${inWords(odds.lose)}.`;
}

/** @param {Study} study */
export function showFlips({ names, tags, pairs, flips }) {
  part("flips").ariaBusy = String(!flips);
  if (!flips) return;
  const colors = hues(names);
  const rows = pairs.map(({ dice }, index) => {
    const cells = flips.map((column) => {
      const [
        {
          dice: [winner],
          even,
          win,
        },
        flip,
      ] = [column.pairs[index], column.flipped[index] ? " flip" : ""];
      if (even) return html("td", { class: `even${flip}` }, "even");
      const chance = html("span", {}, win.percent);
      return html(
        "td",
        { class: colors[winner] + flip, title: `${names[winner]} wins ${inWords(win)}` },
        html("strong", {}, tags[winner]),
        chance,
      );
    });
    const title = dice
      .toSorted()
      .map((die) => names[die])
      .join(" – ");
    return html("tr", {}, html("th", { scope: "row" }, title), ...cells);
  });
  fill(
    part("flips"),
    html(
      "tr",
      {},
      html("th", { scope: "row" }, "Dice each"),
      ...flips.map((_, index) => html("th", { scope: "col" }, String(index + 1))),
    ),
    ...rows,
    html(
      "tr",
      {},
      html("th", { scope: "row" }, "A cycle?"),
      ...flips.map(({ has_cycle }) => html("td", {}, has_cycle ? "yes" : "no")),
    ),
  );
}
