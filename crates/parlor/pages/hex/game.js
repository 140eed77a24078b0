/** @file The game on the table. `crates/app` applies every change, one at a time, and says what to show. */

import { notify } from "../dom.js";
import { report } from "../refusal.js";
import { ask } from "../requests.js";
import { onOutsideChange } from "../storage.js";
import { Work } from "../work.js";
import * as saves from "./saves.js";

/** @import { Direction } from "../work.js" */
/** @import { SavedGame } from "./saves.js" */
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
 * @property {boolean} is_finished Whether the main line has a result, wherever the place is.
 * @property {number} main_depth For how many steps the line is the main one.
 * @property {string[]} main_line
 * @property {{winner: Color, text: string} | null} outcome
 * @property {string | null} too_large Why the engine cannot take this board.
 * @property {Record<Color, string | null>} players
 * @property {string} comment
 * @property {Step[]} steps The whole line, past the position too.
 * @property {string[]} next The moves that the record has from here.
 */
/** @typedef {"play" | "analyse" | "review" | "setup"} Mode */
/** @typedef {{engine: Color | null, level: number, swap: boolean}} Seating */
/**
 * @typedef {object} Game
 * @property {string} key
 * @property {View} view
 * @property {Mode} mode
 * @property {Seating} seating
 * @property {Reviewed[]} reviews
 * @property {string} [setUp]
 * @property {boolean} [isFromLink]
 * @property {boolean} [isStored] A blank game is not, until it changes.
 * @property {boolean} [isFollowing] Whether the last change came from another tab.
 */
/** @typedef {Pick<Game, "seating" | "setUp" | "isFromLink">} Terms */
/** @typedef {{kind: string} & Record<string, unknown>} Action */

/** @type {Seating} */
export const TWO_PEOPLE = { engine: null, level: 1, swap: true };
/** @type {Mode[]} */
export const MODES = ["play", "analyse", "review", "setup"];
/** Deeper than any line. */
export const END = 1e6;

/**
 * Every change makes a new object, so a listener can tell what changed by comparing.
 * @type {Game}
 */
export let game;
/** The stored record that `game` shows. A later Parlor may write the same record in other words. */
let shownSgf = "";
/** @type {((before: Game | undefined) => void)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {() => Promise<void>} */
let replaceDeleted = async () => {};

/** @type {Work<SavedGame>} */
export const work = new Work(saves.newKey(), (_, cause) => cause === "outside" && inTurn(() => catchUp()));

/** @param {View} view */
export const lineOf = ({ steps }) => steps.map(({ label }) => label);

/** @param {View} view */
export const isLatest = ({ at, main_depth, main_line }) =>
  at.depth === main_depth && at.depth === main_line.length;

/** @param {View} view */
export const isBare = ({ steps, next, comment }) => !steps.length && !next.length && !comment;

/** @param {typeof replaceDeleted} replace Puts a game on the table when the one there has been deleted. */
export function onDeleted(replace) {
  replaceDeleted = replace;
}

/** @param {(before: Game | undefined) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** Tells every listener, as if nothing had been shown yet. */
export function refresh() {
  listeners.forEach((listener) => listener(undefined));
}

/**
 * @param {View} view
 * @param {Terms} terms
 * @returns {SavedGame}
 */
export const toSave = ({ at }, { seating, setUp, isFromLink } = game) => ({
  changed: Date.now(),
  at,
  seating,
  setUp,
  isFromLink,
});

/**
 * Shows something else. The record changes only through `commit`.
 * @param {Partial<Game>} changes
 */
export function update(changes) {
  /** @type {Game | undefined} */
  const before = game;
  game = { ...before, ...changes };
  const { key, view, mode, isStored } = game;
  if (before?.view !== view || before.mode !== mode) {
    const place = {
      mode,
      seen: Date.now(),
      line: lineOf(view),
      depth: view.at.depth,
      fragment: view.fragment,
    };
    saves.keepPlace(key, { ...place, isLatest: isLatest(view) }, isStored ? undefined : toSave(view));
  }
  listeners.forEach((listener) => listener(before));
}

/**
 * Runs a task once the one before it is done, so that quick keys and clicks each see the last one's result.
 * @param {() => unknown} task
 * @param {(reason: string) => void} [tell]
 */
export function inTurn(task, tell) {
  return (queue = queue.then(task).catch((error) => report(error, tell)));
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
 * @param {SavedGame} saved
 * @param {Omit<saves.Place, "seen">} place
 */
function viewOf({ at, seating }, { mode, line, depth, isLatest }) {
  if (mode === "play" && isLatest)
    return edited({ kind: "look" }, { ...at, branches: [], depth: END }, seating);
  return edited(line ? { kind: "follow", line, depth } : { kind: "look" }, at, seating);
}

const isBehind = () => Boolean(game.isStored) && saves.take(game.key)?.at.sgf !== shownSgf;

/**
 * Shows the record as it is stored, if another tab or an undo has changed it.
 * @param {Direction} [direction]
 */
export async function catchUp(direction) {
  if (!game || !isBehind()) return;
  const [saved, { mode, view }] = [saves.take(game.key), game];
  if (!saved) {
    notify("The game on the table was deleted.");
    return replaceDeleted();
  }
  const line = direction === "redo" ? undefined : lineOf(view);
  const next = await viewOf(saved, { mode, line, depth: view.at.depth, isLatest: true });
  shownSgf = saved.at.sgf;
  update({ view: next, setUp: saved.setUp, isFollowing: !direction });
}

/**
 * @param {View} view
 * @param {string} [what] Completes "Undo …". Without it, the change is undone with the one before.
 * @param {{isTyping?: boolean, setUp?: string}} [manner]
 */
export function commit(view, what, { isTyping, setUp = game.setUp } = {}) {
  if (view.at.sgf === game.view.at.sgf) return update({ view });
  if (!game.isStored) work.change(toSave(game.view));
  work.change(toSave(view, { ...game, setUp }), what, { isTyping });
  shownSgf = view.at.sgf;
  update({ view, setUp, isStored: true, isFollowing: false });
}

/**
 * Edits the record as it is stored. If another tab gets in between, the edit is made again on its record.
 * @param {string | undefined} what As for `commit`.
 * @param {(view: View) => Action | false} decide
 * @param {{isTyping?: boolean}} [manner]
 * @returns {Promise<boolean>} Whether there was an edit to make.
 */
export async function edit(what, decide, manner) {
  for (const { key } = game; ;) {
    await catchUp();
    const action = game.key === key && decide(game.view);
    if (!action) return false;
    const view = await edited(action);
    if (isBehind()) continue;
    commit(view, what, manner);
    return true;
  }
}

/**
 * @param {string} key
 * @param {View} view
 * @param {Mode} mode
 * @param {Terms} terms
 */
function putOnTable(key, view, mode, { seating, setUp, isFromLink }) {
  const [isStored, reviews] = [saves.take(key) !== null, saves.reviewsOf(key)];
  update({ key, view, mode, seating, setUp, isFromLink, reviews, isStored, isFollowing: false });
}

/**
 * Puts another game on the table. The one before stays in the list.
 * @param {View} view
 * @param {Mode} mode
 * @param {Terms} terms
 * @param {string} [key] Of a saved game that this one continues.
 */
export function begin(view, mode, terms, key) {
  work.open(key ?? saves.newKey());
  if (!isBare(view) || Object.keys(view.stones).length)
    work.change(toSave(view, terms), key && "the link's moves");
  shownSgf = view.at.sgf;
  putOnTable(work.key, view, mode, terms);
}

/** @param {string} key */
export async function resume(key) {
  const [saved, place] = [saves.takeOrBlank(key), saves.placeIn(key)];
  if (!saved) return notify("That game was deleted.");
  const view = await viewOf(saved, place);
  work.open(key);
  shownSgf = saved.at.sgf;
  putOnTable(key, view, MODES.find((mode) => mode === place.mode) ?? "analyse", saved);
  await catchUp();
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
 * Tries moves out from the position on the board. They never lengthen the main line.
 * @param {string[]} actions
 */
export const tryOut = (actions) =>
  inTurn(() => edit(`trying ${actions[0]}`, () => ({ kind: "try", actions, aside: true })));

onOutsideChange(() => {
  const reviews = game && saves.reviewsOf(game.key);
  if (game && JSON.stringify(reviews) !== JSON.stringify(game.reviews)) update({ reviews });
});
