/** @file The game: fifty throws, shown one by one. */

import { button, fill, html, part, select } from "../dom.js";
import { LatestRequest } from "../requests.js";
import { hues, typed } from "./editor.js";

/** @import { Odds } from "./main.js" */
/** @typedef {{values: string[], outcome: number, score: number[]}} Throw */
/** @typedef {{pair: number[], throws: Throw[], odds: Odds}} Match */

const THROWS = 50;
const THROW_MS = 70;

const request = new LatestRequest();
let timer = 0;

/**
 * @param {Throw[]} throws Those made so far.
 * @param {string[]} colors Of the two players' dice.
 */
function showThrows(throws, colors) {
  const { values, score } = throws.at(-1) ?? { values: ["?", "?"], score: [0, 0] };
  const [own, other] = values.map((value, player) =>
    html("span", { class: `face ${colors[player] ?? ""}` }, value),
  );
  fill(part("throw"), own, html("span", { id: "score" }, score.join(" : ")), other);
  const marks = Array.from({ length: THROWS }, (_, index) => {
    const made = throws.at(index);
    const kind = made && ["lost " + colors[1], "grey", colors[0]][made.outcome + 1];
    return html("li", { class: kind, title: made?.values.join(" against ") });
  });
  fill(part("throws"), ...marks);
}

/** @param {Match} match */
function show({ pair, throws, odds }) {
  const names = typed.dice.map(({ name }) => name);
  const colors = pair.map((die) => hues(names)[die]);
  part("outcome").textContent = `You have ${names[pair[0]]}, and your opponent has ${names[pair[1]]}.`;
  const advance = (/** @type {number} */ made) => {
    showThrows(throws.slice(0, made), colors);
    if (made < throws.length) {
      timer = window.setTimeout(advance, THROW_MS, made + 1);
      return;
    }
    const [own, other] = throws[made - 1].score;
    const result = html("strong", {}, ["You lose.", "A draw.", "You win."][Math.sign(own - other) + 1]);
    fill(
      part("outcome"),
      result,
      ` ${names[pair[0]]} wins ${odds.win.percent} of such games against ${names[pair[1]]}.`,
    );
  };
  advance(matchMedia("(prefers-reduced-motion: reduce)").matches ? throws.length : 1);
}

export function clearMatch() {
  request.cancel();
  clearTimeout(timer);
  showThrows([], []);
  part("outcome").textContent = "The higher throw scores a point. Can you win more than half of the time?";
}

button("play").addEventListener("click", () => {
  clearMatch();
  const second = select("other-die").value;
  request.run(
    "dice/play",
    { ...typed, first: Number(select("own-die").value), second: second ? Number(second) : null },
    show,
  );
});
