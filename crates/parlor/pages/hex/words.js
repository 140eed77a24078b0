/** @file Sides, chances and verdicts as the page writes them. */

import { html } from "../dom.js";

/** @typedef {"black" | "white"} Color */
/** @typedef {"ok" | "inaccuracy" | "mistake" | "blunder"} Verdict */

/** @type {Color[]} */
export const COLORS = ["black", "white"];
export const SIDE = { black: "Black", white: "White" };
export const SIZES = Array.from({ length: 18 }, (_, index) => String(index + 2));
export const SIGN = { ok: "", inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opponent = (color) => (color === "black" ? "white" : "black");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} action */
export const moveName = (action) => (action.startsWith("swap") ? "swap" : action);

/** @param {Color | null} color */
export const chip = (color) =>
  color && html("i", { class: `chip ${color}`, role: "img", "aria-label": SIDE[color] });

/** @param {Verdict} verdict */
export const sign = (verdict) =>
  verdict !== "ok" && html("i", { class: `sign ${verdict}`, title: verdict }, SIGN[verdict]);

/** @param {{verdict: Verdict, doubtful?: boolean} | undefined} move A move of a review. */
export const signOf = (move) =>
  move?.doubtful && move.verdict === "ok"
    ? html("i", { class: "sign doubtful", title: "The game may have been lost here" }, "(?)")
    : sign(move?.verdict ?? "ok");
