/** @file Who beats whom: the dice on a circle, with an arrow from each winner. */

import { fill, find, part, svg } from "../dom.js";
import { hues } from "./editor.js";

/** @import { Study } from "./main.js" */

/** With more dice than this, the odds would cover the arrows, and show only under the pointer. */
const MOST_LABELLED = 5;
const [WIDTH, HEIGHT, LONGEST_NAME] = [80, 38, 8];

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share How far along it the label goes.
 */
function arrow([x, y], to, share) {
  const length = Math.hypot(to[0] - x, to[1] - y);
  const [dx, dy] = [(to[0] - x) / length, (to[1] - y) / length];
  const at = (/** @type {number} */ along, aside = 0) => [
    x + along * dx - aside * dy,
    y + along * dy + aside * dx,
  ];
  const tail = Math.min(WIDTH / 2 / Math.abs(dx), HEIGHT / 2 / Math.abs(dy)) + 6;
  const tip = length - tail;
  const [[x1, y1], [x2, y2]] = [at(tail), at(tip - 9)];
  const head = svg("polygon", { points: [at(tip), at(tip - 12, 6), at(tip - 12, -6)].join(" ") });

  return { shapes: [svg("line", { x1, y1, x2, y2 }), head], spot: at(tail + share * (tip - tail)) };
}

/** @param {Study} study */
export function showDiagram({ names, pairs, cycle }) {
  const [diagram, colors] = [find("diagram", SVGSVGElement), hues(names)];
  // The longest cycle goes round clockwise.
  const order = [...new Set([...(cycle ?? []), ...names.keys()])];
  const radius = 100 + 10 * names.length;
  const centres = names.map((_, die) => {
    const angle = (2 * Math.PI * order.indexOf(die)) / names.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  // The diagonals of a square cross in the middle.
  const share = names.length === 4 ? 0.3 : 0.47;
  const wins = pairs.flatMap(({ dice: [winner, loser], even, win }) => {
    const words = `${names[winner]} beats ${names[loser]}: ${win.percent}`;
    return even
      ? []
      : {
          hue: colors[winner],
          words,
          label: win.fraction ?? win.percent,
          ...arrow(centres[winner], centres[loser], share),
        };
  });
  const boxes = centres.map(([x, y], die) => {
    const letters = [...names[die]];
    const name =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : names[die];
    const box = svg("rect", { x: x - WIDTH / 2, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 10 });
    return svg("g", { class: colors[die] }, box, svg("text", { x, y }, name));
  });
  const bottom = Math.max(...centres.map(([, y]) => y));
  diagram.setAttribute(
    "viewBox",
    [-radius - WIDTH / 2 - 2, -radius - HEIGHT, 2 * radius + WIDTH + 4, radius + bottom + 2 * HEIGHT].join(
      " ",
    ),
  );
  diagram.ariaLabel = wins.map(({ words }) => words).join(". ") || "No die beats another";
  fill(
    diagram,
    ...wins.map(({ hue, words, shapes }) => svg("g", { class: hue }, svg("title", {}, words), ...shapes)),
    ...wins.map(
      ({ spot: [x, y], label }) =>
        names.length <= MOST_LABELLED && svg("text", { class: "odds", x, y }, label),
    ),
    ...boxes,
  );
  const chain = cycle && [...cycle, cycle[0]].map((die) => names[die]).join(" > ");
  part("cycle").textContent =
    `${chain ? `A cycle: ${chain}.` : "No cycle."} An arrow leaves the die that wins more often.`;
}
