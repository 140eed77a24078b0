/** @file An exercise on the board: its stones, the teacher's marks, and a refutation played move by move. */

import { draw } from "../hex/board.js";
import { captured, chain, cross, flag, pick, stone, tint } from "../hex/marks.js";
import { opponent } from "../hex/words.js";

/** @import { Mark } from "../hex/marks.js" */
/** @import { View } from "./exercise.js" */

const MOVE_MS = 450;
/** A long refutation is played faster. */
const REFUTATION_MS = 3500;
const REPLY_MS = 150;

/**
 * @param {Mark} mark
 * @param {number} milliseconds
 * @returns {Mark}
 */
const later = (mark, milliseconds) => (geometry) => {
  const element = mark(geometry);
  element.classList.toggle("later", milliseconds > 0);
  element.style.animationDelay = `${milliseconds}ms`;
  return element;
};

/** @param {View} view */
export function drawExercise({ stones, last, side, tone, marks }) {
  const {
    ringed = [],
    template = [],
    region = [],
    threats = [],
    dead = [],
    answer = [],
    wrong = [],
    chain: cells = [],
  } = marks;
  const length = Math.max(0, ...Object.values(stones).map(({ number }) => number ?? 0));
  const pace = Math.min(MOVE_MS, REFUTATION_MS / length);
  const placed = Object.entries(stones).map(([cell, { color, number }]) => {
    const mark = stone(cell, color, { label: String(number ?? ""), isLast: cell === last });
    return later(mark, number ? (number - 1) * pace : tone === "right" && cell === last ? REPLY_MS : 0);
  });
  const owner = length ? opponent(side) : side;
  const open = cells.filter((cell) => !stones[cell]);
  const ending = [
    ...cells.map((cell) => tint(cell, length ? "route lost" : "route")),
    ...open.map((cell) => captured(cell, owner)),
  ];
  draw("insight", [
    ...template.map((cell) => tint(cell, "template")),
    ...region.map((cell) => tint(cell, "urgent", 0.9)),
    ...threats.map((cell) => stone(cell, opponent(side), { isGhost: true })),
    ...dead.map(cross),
    ...ringed.map((cell) => tint(cell, "ringed", 1)),
    ...ending.map((mark) => later(mark, length * pace)),
  ]);
  draw("stones", [...placed, ...(open.length || length ? [] : [chain(cells)])]);
  draw("hint", [
    ...answer.map((cell) => pick(cell, "★", "best")),
    ...wrong.map((cell) => flag(cell, "mistake")),
  ]);
}
