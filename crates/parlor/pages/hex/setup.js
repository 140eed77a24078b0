/** @file Setting up a position, stone by stone. */

import { button, choose, chosen, part } from "../dom.js";
import { setTool } from "./board.js";
import { TWO_PEOPLE, begin, edited, game, inTurn, onChange, update } from "./game.js";
import { COLORS } from "./words.js";

const brush = () => COLORS.find((color) => color === chosen("brush")) ?? null;

/**
 * The first change starts a record of its own, so that the game it came from is kept.
 * @param {import("./game.js").Action} action
 */
function change(action) {
  inTurn(async () => {
    const { isSetUp, view: before } = game;
    const view = await edited(action, before.at, TWO_PEOPLE);
    if (isSetUp && before.steps.length + before.next.length === 0) update({ view, reviewed: undefined });
    else begin(view, { mode: "setup", seating: TWO_PEOPLE, isSetUp: true });
  });
}

setTool("setup", { use: (cell) => change({ kind: "set_stone", cell, stone: brush() }), stone: brush });
part("turn").addEventListener("change", () => change({ kind: "set_turn", side: chosen("turn") }));
button("clear").addEventListener("click", () => change({ kind: "clear" }));
onChange((before) => before?.view.to_move === game.view.to_move || choose("turn", game.view.to_move));
