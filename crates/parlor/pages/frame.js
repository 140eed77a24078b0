/** @file What every page does: light or dark, and saying when the server is gone. */

import { button, part } from "./dom.js";
import { watchPresence } from "./server.js";
import { keep, recall } from "./storage.js";

const { dataset } = document.documentElement;
dataset.theme = recall("theme", "system");

button("theme").addEventListener("click", () => {
  const [usual, other] = matchMedia("(prefers-color-scheme: dark)").matches
    ? ["dark", "light"]
    : ["light", "dark"];
  // Going back to the system's choice follows the system again.
  dataset.theme = dataset.theme === "system" || dataset.theme === usual ? other : "system";
  keep("theme", dataset.theme);
});

watchPresence(part("lost"));
