/** @file The games that this browser keeps. Each has a key of its own, so tabs do not overwrite each other's. */

import { notify } from "../dom.js";
import { keep, keysStarting, recall } from "../storage.js";

/** @import { SavedGame } from "./game.js" */
/** @typedef {{key: string, title: string, fragment?: string | null, changed: number, isBlank: boolean, sitting: SavedGame}} Entry */

const START = "hex.game.";
let hasWarned = false;

/** `crypto.randomUUID` is missing on a site without HTTPS. */
export const newKey = () => START + crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {string} key
 * @returns {Entry | null}
 */
export const take = (key) => recall(key, null);

/** The newest first. */
export function entries() {
  return keysStarting(START)
    .flatMap((key) => take(key) ?? [])
    .sort((a, b) => b.changed - a.changed);
}

/** This tab's game, or else the newest. */
export function current() {
  return take(recall("hex.current", "", "sessionStorage")) ?? entries().at(0);
}

/** @param {Entry} entry */
export function put(entry) {
  keep("hex.current", entry.key, "sessionStorage");
  if (!keep(entry.key, entry) && !hasWarned) {
    hasWarned = true;
    notify("This browser cannot keep the game. Save it as SGF, or remove old games under Open.");
  }
}

/** @param {string} key */
export const remove = (key) => keep(key, null);
