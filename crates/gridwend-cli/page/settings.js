// The side panel: tools, layers and rules. And the legend, which follows them.

import { byId, figure, find, numberFrom, say, valuesOf } from "./dom.js";
import { Lattice } from "./lattice.js";

/**
 * @import { Editor } from "./editor.js"
 * @import { Session } from "./session.js"
 */

const settings = find("#settings", HTMLFormElement);
const tools = find("#tools", HTMLFormElement);

/**
 * @param {Session} session
 * @param {Editor} editor
 */
export function followSettings(session, editor) {
  const readTools = () => {
    const { tool = "wall", cost } = valuesOf(tools);
    editor.tool = tool;
    // Free ground would be saved as 0, which a table reads as floor or wall.
    editor.brushCost = Math.max(numberFrom(cost) ?? 1, 0.1);
    byId("brush").hidden = tool !== "cost";
  };
  tools.addEventListener("input", readTools);
  settings.addEventListener("change", () => {
    read(session);
    session.refresh();
  });
  for (const form of [tools, settings]) {
    form.addEventListener("submit", (event) => event.preventDefault());
  }
  session.addEventListener("board", () => {
    write(session);
    read(session);
  });
  session.addEventListener("change", () => updateLegend(session));
  readTools();
}

/** @param {Session} session */
function read(session) {
  const values = valuesOf(settings);
  const is = (/** @type {string} */ name) => name in values;
  const { moves = "4", corners, step_cost } = values;
  const [diagonal, radius, max_cost] = [values.diagonal, values.radius, values.max_cost].map(
    numberFrom,
  );
  session.board.rules = { moves, corners, step_cost, diagonal, radius };
  session.lattice = new Lattice(session.board);
  session.layers = {
    explored: is("explored"),
    heat: is("heat"),
    flow: is("flow"),
    paths: is("paths"),
  };
  session.options = {
    max_cost,
    closest: is("closest"),
    fewest_turns: is("fewest_turns"),
    smooth: is("smooth"),
  };
  const [first, second = first === "astar" ? "dijkstra" : "astar"] = session.algorithms;
  session.algorithms = is("split") ? [first, second] : [first];
  byId("diagonals").hidden = moves !== "8";
}

/**
 * Shows the rules that a map came with.
 * @param {Session} session
 */
function write({ board, algorithms }) {
  const { moves, corners = "never", step_cost = "enter", diagonal, radius } = board.rules;
  const values = {
    moves,
    corners,
    step_cost,
    diagonal: diagonal === Math.SQRT2 ? undefined : diagonal,
    radius: radius || undefined,
  };
  for (const [name, value] of Object.entries(values)) {
    Object.assign(find(`[name=${name}]`, HTMLElement, settings), { value: value ?? "" });
  }
  find("[name=split]", HTMLInputElement).checked = algorithms.length > 1;
  say(byId("name"), board.name);
  say(
    byId("reading"),
    [`${board.rows} × ${board.cols}`, board.reading].filter(Boolean).join(" · "),
  );
}

/** @param {Session} session */
function updateLegend({ layers, fields, step }) {
  const isCovered = step === Number.POSITIVE_INFINITY && (layers.heat || layers.paths);
  byId("key-explored").hidden = byId("key-waiting").hidden = !layers.explored || isCovered;
  byId("key-heat").hidden = !layers.heat;
  byId("key-paths").hidden = !layers.paths;
  const { farthest, count } = fields;
  say(byId("farthest"), farthest === undefined ? "cost" : `cost 0 to ${figure(farthest)}`);
  say(byId("count"), count === undefined ? "cheapest paths" : pathCount(count));
}

/** @param {string} digits */
function pathCount(digits) {
  const count =
    digits.length <= 15
      ? figure(Number(digits))
      : `about ${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
  return `${count} cheapest ${digits === "1" ? "path" : "paths"}`;
}
