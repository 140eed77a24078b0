/** @file The game on the table. `crates/app` applies every change, one at a time, and says what to show. */

import { report } from "../refusal.js";
import { ask } from "../requests.js";
import * as saves from "./saves.js";
import { SIDE, counted } from "./words.js";

/** @import { Color } from "./words.js" */
/** @import { Reviewed } from "./review.js" */
/** @typedef {{sgf: string, branches: number[], depth: number}} Bookmark */
/** @typedef {{label: string, color: Color | null, number: number | null, choices: number}} Step */
/**
 * @typedef {object} View
 * @property {Bookmark} at
 * @property {string | null} fragment The line and the place on it, as what follows the `#` of a HexWorld link.
 * @property {string[]} letters The columns.
 * @property {number} rows
 * @property {Record<string, {color: Color, number?: number}>} stones
 * @property {string | null} last
 * @property {string[]} chain
 * @property {Color} to_move
 * @property {Record<"play" | "swap" | "resign" | "undo" | "hint", boolean>} may What a person may do, at this seating.
 * @property {boolean} is_engine_turn
 * @property {boolean} is_over
 * @property {number} main_depth For how many steps the line is the main one.
 * @property {{winner: Color, text: string} | null} outcome
 * @property {string | null} too_large Why the engine cannot take this board.
 * @property {Record<Color, string | null>} players
 * @property {string} comment
 * @property {Step[]} steps The whole line, past the position too.
 * @property {string[]} next The moves that the record has from here.
 */
/** @typedef {"play" | "analyse" | "review" | "setup"} Mode */
/** @typedef {{engine: Color | null, level: number, swap: boolean}} Seating */
/** @typedef {{at: Bookmark, mode: Mode, seating: Seating, reviewed?: Reviewed, isSetUp?: boolean, isFromLink?: boolean}} SavedGame */
/** @typedef {{view: View, key: string} & Omit<SavedGame, "at">} Game */
/** @typedef {{kind: string} & Record<string, unknown>} Action */

/** @type {Seating} */
export const TWO_PEOPLE = { engine: null, level: 1, swap: true };
/** Deeper than any line. */
export const END = 1e6;

/**
 * Every change makes a new object, so a listener can tell what changed by comparing.
 * @type {Game}
 */
export let game;
/** @type {((before: Game | undefined) => void)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {(before: Game | undefined) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Tells every listener, as if nothing had been shown yet. */
export function refresh() {
  listeners.forEach((listener) => listener(undefined));
}

/** @param {Partial<Game>} changes */
export function update(changes) {
  /** @type {Game | undefined} */
  const before = game;
  game = { ...before, ...changes };
  if (before?.key === game.key) {
    const kept = saves.take(game.key);
    // Another tab has played on in this game, and both versions must last.
    if (kept && kept.sitting.at.sgf !== before.view.at.sgf) game.key = saves.newKey();
  } else if (before && saves.take(before.key)?.isBlank) {
    saves.remove(before.key);
  }
  const { key, view, ...saved } = game;
  const isBlank = view.steps.length + view.next.length + Object.keys(view.stones).length === 0;
  saves.put({
    key,
    title: title(view),
    fragment: view.fragment,
    changed: Date.now(),
    isBlank,
    sitting: { ...saved, at: view.at },
  });
  listeners.forEach((listener) => listener(before));
}

/** @param {View} view */
function title({ players, letters, rows, steps }) {
  const names = `${players.black ?? SIDE.black} – ${players.white ?? SIDE.white}`;
  return `${letters.length}×${rows}, ${steps.length ? counted(steps.length, "move") : "a position"}: ${names}`;
}

/**
 * Runs work once the work before it is done, so that quick keys and clicks each see the last one's result.
 * @param {() => Promise<void> | void} work
 * @param {(reason: string) => void} [tell]
 */
export function inTurn(work, tell) {
  return (queue = queue.then(work).catch((error) => report(error, tell)));
}

/**
 * @param {Action} action
 * @param {Bookmark} at
 * @param {Seating} seating
 * @returns {Promise<View>}
 */
export const edited = (action, at = game.view.at, seating = game.seating) =>
  ask("hex/edit", { at, wish: action, seating });

/**
 * Puts another game on the table. The one before stays in the list.
 * @param {View} view
 * @param {Omit<SavedGame, "at">} sitting
 */
export function begin(view, { mode, seating, reviewed, isSetUp, isFromLink }, key = saves.newKey()) {
  update({ view, key, mode, seating, reviewed, isSetUp, isFromLink });
}

/** @param {saves.Entry} entry */
export async function resume({ key, sitting }) {
  begin(await edited({ kind: "look" }, sitting.at, sitting.seating), sitting, key);
}

/** @param {(view: View) => Partial<Bookmark> | false} where */
export function go(where) {
  return inTurn(async () => {
    const [from, to] = [game.view.at, where(game.view)];
    if (!to) return;
    const depth = Math.max(0, Math.min(to.depth ?? from.depth, to.branches ? END : game.view.steps.length));
    if (to.branches || depth !== from.depth)
      update({ view: await edited({ kind: "look" }, { ...from, ...to, depth }) });
  });
}

/**
 * Tries moves out from the position on the board, without disturbing a game that is decided or being played.
 * @param {string[]} actions
 */
export function tryOut(actions) {
  return inTurn(async () => {
    const aside = game.seating.engine !== null || game.view.outcome !== null;
    update({ view: await edited({ kind: "try", actions, aside }) });
  });
}
