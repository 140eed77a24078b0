/** @file The game on the board: its stones, and what a click does in each mode. */

import { input } from "../dom.js";
import { keep, recall } from "../storage.js";
import { draw, showBoard } from "./board.js";
import { game, onChange } from "./game.js";
import { chain, stone } from "./marks.js";

/** @import { Tool } from "./board.js" */
/** @import { Mode } from "./game.js" */

/** @type {Partial<Record<Mode, Tool>>} */
const tools = {};

/**
 * @param {Mode} mode
 * @param {Tool} tool
 */
export function setTool(mode, tool) {
  tools[mode] = tool;
}

function drawStones() {
  const { stones, last, chain: winning } = game.view;
  const hasNumbers = input("numbers").checked;
  const marks = Object.entries(stones).map(([cell, { color, number }]) =>
    stone(cell, color, { label: hasNumbers && number ? String(number) : "", isLast: cell === last }),
  );
  draw("stones", winning.length && !hasNumbers ? [...marks, chain(winning)] : marks);
}

input("numbers").checked = recall("hex.numbers", false);
input("numbers").addEventListener("change", () => {
  keep("hex.numbers", input("numbers").checked);
  drawStones();
});

onChange((before) => {
  if (before?.view !== game.view || before.mode !== game.mode) showBoard(game.view, tools[game.mode]);
  if (before?.view !== game.view) drawStones();
});
