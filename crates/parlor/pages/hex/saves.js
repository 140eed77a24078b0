/** @file The games that this browser keeps. Each has a key of its own, so tabs do not overwrite each other's. */

import { keep, keepInTab, keysStarting, recall, recallInTab } from "../storage.js";

/** @import { SavedGame } from "./game.js" */
/** @typedef {{key: string, title: string, fragment?: string | null, changed: number, isBlank: boolean, sitting: SavedGame}} Entry */

const START = "hex.game.";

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
  return take(recallInTab("hex.current", "")) ?? entries().at(0);
}

/** @param {Entry} entry */
export function put(entry) {
  keepInTab("hex.current", entry.key);
  keep(entry.key, entry);
}

/** @param {string} key */
export const remove = (key) => keep(key, null);
