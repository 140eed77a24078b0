/**
 * @file The one rule for a person's work, such as a game or a set of dice. Every change is stored at once,
 * shows in every tab that has the work open, and can be undone and redone, after a reload too.
 *
 * A piece of work is the JSON under one key. Keys of the form `KEY/NAME` are its attachments: they are
 * exported and deleted with it, and no undo touches them.
 */

import {
  isStored,
  keep,
  keepInTab,
  keysStarting,
  onOutsideChange,
  recall,
  recallInTab,
  recallText,
} from "./storage.js";

/** @typedef {{text: string, what: string}} Step The JSON on the other side of a change, and the change's name. */
/** @typedef {{known: string, undo: Step[], redo: Step[]}} History `known` is the JSON that this tab last saw. */
/** @typedef {"undo" | "redo"} Direction */

const MAX_STEPS = 200;
/** So many pieces of work have their history carried over a reload. */
const MAX_HISTORIES = 8;

/** @type {Map<string, History>} The one opened last comes last. */
const histories = new Map(recallInTab("histories", []));

/**
 * A key for one more piece of a kind. `crypto.randomUUID` is missing on a site without HTTPS.
 * @param {string} start Such as `hex.game.`.
 */
export const newKey = (start) => start + crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} start */
export const workKeys = (start) => keysStarting(start).filter((key) => !key.includes("/"));

/**
 * Deletes a piece of work for good, so ask first.
 * @param {string} key
 */
export function discard(key) {
  for (const each of [key, ...keysStarting(`${key}/`)]) keep(each, null);
  histories.delete(key);
}

/**
 * The piece of work that a page has open.
 * @template T
 */
export class Work {
  key = "";
  /** Is called when what can be undone or redone may have changed. */
  onStep = () => {};
  #show;
  /** Whether the last step may still take in more changes. */
  #isOpenStep = false;

  /**
   * @param {string} key
   * @param {(value: T | null, cause: Direction | "outside") => void} show Is called whenever the value has
   *   changed other than by `change`.
   */
  constructor(key, show) {
    this.#show = show;
    this.open(key);
    onOutsideChange(() => this.catchUp());
  }

  /** @returns {T | null} */
  get value() {
    return recall(this.key, null);
  }

  get #history() {
    const history = histories.get(this.key) ?? { known: recallText(this.key), undo: [], redo: [] };
    histories.set(this.key, history);
    return history;
  }

  /**
   * Turns to another piece of work.
   * @param {string} key
   */
  open(key) {
    this.key = key;
    const history = this.#history;
    histories.delete(key);
    histories.set(key, history);
    this.#isOpenStep = false;
    this.#noteOutsideChange();
    this.onStep();
  }

  /** Shows what another tab has done, and says whether there was anything. */
  catchUp() {
    const isNews = this.#noteOutsideChange();
    if (isNews) this.#show(this.value, "outside");
    return isNews;
  }

  /**
   * @param {T} value
   * @param {string} [what] Completes "Undo …". Without it the change becomes part of the last step.
   * @param {{isTyping?: boolean}} [manner] A run of typing with the same `what` is one step.
   */
  change(value, what, { isTyping = false } = {}) {
    this.#noteOutsideChange();
    const history = this.#history;
    if (JSON.stringify(value) === history.known) return;
    if (what && !(isTyping && this.#isOpenStep && this.next("undo") === what)) this.#addStep(what);
    this.#isOpenStep = isTyping;
    history.redo = [];
    this.#store(value);
  }

  /**
   * The name of the change that would be undone or redone.
   * @param {Direction} direction
   */
  next(direction) {
    return this.#history[direction].at(-1)?.what;
  }

  /**
   * @param {Direction} direction
   * @param {{value: T, what: string}} [earlier] An earlier state that is older than this tab's history.
   * @returns {string | undefined} The name of the change, if there was one.
   */
  step(direction, earlier) {
    // Nobody means to undo a change that they have not seen yet.
    if (this.catchUp()) return undefined;
    const history = this.#history;
    const step = earlier
      ? { text: JSON.stringify(earlier.value), what: earlier.what }
      : history[direction].pop();
    if (!step) return undefined;
    history[direction === "undo" ? "redo" : "undo"].push({ text: history.known, what: step.what });
    this.#isOpenStep = false;
    this.#store(JSON.parse(step.text));
    this.#show(this.value, direction);
    return step.what;
  }

  /** @param {string} what */
  #addStep(what) {
    const history = this.#history;
    history.undo = [...history.undo.slice(1 - MAX_STEPS), { text: history.known, what }];
  }

  /** @param {T | null} value */
  #store(value) {
    keep(this.key, value);
    this.#history.known = recallText(this.key);
    this.onStep();
  }

  /** Another tab's change is a step here too, so that undo never passes over it. */
  #noteOutsideChange() {
    const [history, text] = [this.#history, recallText(this.key)];
    if (text === history.known) return false;
    this.#addStep("the change from another tab or a file");
    Object.assign(history, { known: text, redo: [] });
    this.#isOpenStep = false;
    this.onStep();
    return true;
  }
}

window.addEventListener("pagehide", () => keepInTab("histories", [...histories].slice(-MAX_HISTORIES)));
window.addEventListener("beforeunload", (event) => {
  if ([...histories].some(([key, { undo }]) => undo.length && !isStored(key))) event.preventDefault();
});
