/** @file Playing a game, against the engine or a friend. */

import { button, choose, chosen, fill, find, html, input, part, select } from "../dom.js";
import { LatestRequest } from "../requests.js";
import { keep, recall } from "../storage.js";
import { draw, setTool } from "./board.js";
import { END, begin, edited, game, go, inTurn, onChange, update } from "./game.js";
import { pick } from "./marks.js";
import { COLORS, SIDE, opponent } from "./words.js";

/** @import { Action } from "./game.js" */
/** @typedef {{opponent: string, size: string, side: string, swap: boolean}} Terms */

/** @type {Terms} */
const USUAL_TERMS = { opponent: "3", size: "11", side: "black", swap: true };
const SIZES = Array.from({ length: 18 }, (_, index) => String(index + 2));
const HERE = "here";
/** An answer that came at once would be easy to miss. */
const LEAST_THOUGHT_MS = 300;
const RETRY_MS = 3000;

const reply = new LatestRequest();
const hint = new LatestRequest();
const dialog = find("new-dialog", HTMLDialogElement);

/** With `?seed=N` in the address, the same moves get the same replies as with `--seed N` in the terminal. */
const seed = location.search.match(/(?<=[?&]seed=)\d{1,15}\b/)?.map(Number)[0];

const ownSide = () => game.seating.engine && opponent(game.seating.engine);

export function isEngineThinking() {
  const { mode, view } = game;
  const isLatest = view.at.depth === view.steps.length && view.at.depth === view.main_depth;
  return mode === "play" && isLatest && view.is_engine_turn;
}

/**
 * @param {() => boolean} isAllowed Asked when the change has its turn.
 * @param {Action} action
 */
function change(isAllowed, action) {
  return inTurn(async () => {
    if (game.mode === "play" && isAllowed()) update({ view: await edited(action), reviewed: undefined });
  });
}

/**
 * @param {string} action
 * @param {() => boolean} isAllowed
 */
const play = (action, isAllowed) => change(isAllowed, { kind: "play", action });
/** @param {string} cell */
const place = (cell) => play(cell, () => game.view.may.play && !game.view.stones[cell]);

export const undo = () => change(() => game.view.may.undo, { kind: "undo" });

export function askHint() {
  if (game.mode !== "play" || !game.view.may.hint) return;
  part("advice").textContent = "Looking for a hint…";
  const question = { at: game.view.at, wish: { kind: "move", level: null, swap: game.seating.swap, seed } };
  hint.run("hex/think", question, (/** @type {string} */ action) => {
    const isSwap = action.startsWith("swap");
    part("advice").textContent = isSwap ? "Hint: swap." : `Hint: try ${action}.`;
    if (!isSwap) draw("hint", [pick(action, "★", "best")]);
  });
}

function think() {
  const { view, seating } = game;
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_THOUGHT_MS));
  const question = { at: view.at, wish: { kind: "move", level: seating.level, swap: seating.swap, seed } };
  const hear = async (/** @type {string} */ action) => {
    await pause;
    change(() => game.view === view, { kind: "play", action, by_engine: true });
  };
  // The game cannot go on without this move, so a busy or absent server is asked again.
  reply.run("hex/think", question, hear, (reason) => {
    part("advice").textContent = reason;
    setTimeout(() => game.view === view && isEngineThinking() && !reply.isRunning && think(), RETRY_MS);
  });
}

function advice() {
  const { view, seating } = game;
  const [own, last] = [ownSide(), view.steps[view.at.depth - 1]];
  if (view.outcome) return "The game is over. A review shows where it was decided.";
  if (view.at.depth < view.steps.length)
    return "You are looking back. A move made here plays on from this position.";
  if (view.may.swap) return "You may take the opening stone as your own, instead of placing one.";
  if (last?.label.startsWith("swap") && last.color === seating.engine) {
    return "Parlor swapped: it took your stone as its own, mirrored. It is your move again.";
  }
  const side = own ?? view.to_move;
  return `${own ? `You are ${SIDE[side]}. Join` : `${SIDE[side]} joins`} the two ${side} edges with a chain of stones.`;
}

/** @param {Terms} terms */
export async function start({ opponent: against, size, side, swap } = recall("hex.terms", USUAL_TERMS)) {
  const own = COLORS.find((color) => color === side) ?? COLORS[Math.floor(2 * Math.random())];
  const seating = { engine: against === "friend" ? null : opponent(own), level: Number(against) || 1, swap };
  const names = COLORS.map((color) => (color === seating.engine ? `Parlor level ${seating.level}` : ""));
  const at = size === HERE ? game.view.at : { sgf: "", branches: [], depth: 0 };
  begin(await edited({ kind: "start", size: size === HERE ? null : size, names }, at, seating), {
    mode: "play",
    seating,
  });
}

export function offerNewGame() {
  const terms = recall("hex.terms", USUAL_TERMS);
  fill(
    select("size"),
    ...SIZES.map((size) => html("option", { value: size }, `${size} × ${size}`)),
    html("option", { value: HERE }, "This position"),
  );
  select("size").value = game.mode === "setup" ? HERE : terms.size;
  select("opponent").value = terms.opponent;
  choose("side", terms.side);
  input("swap-rule").checked = terms.swap;
  part("new-error").textContent = "";
  showSides();
  dialog.showModal();
}

function showSides() {
  part("sides").hidden = select("opponent").value === "friend";
}

part("new-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const size = select("size").value;
  const terms = {
    opponent: select("opponent").value,
    size,
    side: chosen("side"),
    swap: input("swap-rule").checked,
  };
  keep("hex.terms", size === HERE ? { ...terms, size: recall("hex.terms", USUAL_TERMS).size } : terms);
  inTurn(
    () => start(terms).then(() => dialog.close()),
    (reason) => (part("new-error").textContent = reason),
  );
});
select("opponent").addEventListener("change", showSides);
button("new").addEventListener("click", offerNewGame);
button("swap").addEventListener("click", () => play("swap-pieces", () => game.view.may.swap));
button("resign").addEventListener("click", () => play("resign", () => game.view.may.resign));
button("undo").addEventListener("click", undo);
button("hint").addEventListener("click", askHint);
setTool("play", { use: place, stone: () => (game.view.may.play ? game.view.to_move : null) });

onChange((before) => {
  const { view, mode, seating } = game;
  if (before?.view === view && before.mode === mode) return;
  reply.cancel();
  hint.cancel();
  draw("hint", []);
  if (mode !== "play") return;
  part("advice").textContent = advice();
  button("swap").hidden = !view.may.swap;
  button("review-now").hidden = !view.outcome;
  for (const id of /** @type {const} */ (["undo", "hint", "resign"]))
    button(id).ariaDisabled = String(!view.may[id]);
  if (isEngineThinking()) think();
  // Back from analysis, a game against the engine goes on where it was left.
  else if (seating.engine && before && before.mode !== "play") go(() => ({ branches: [], depth: END }));
});
