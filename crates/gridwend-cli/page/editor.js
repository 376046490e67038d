// The drawing tools, and undo.

import { WALL } from "./board.js";

/**
 * @import { Board } from "./board.js"
 * @import { Session } from "./session.js"
 *
 * @typedef {object} Memory How things stood before a change.
 * @property {Board} board
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {Map<number, number>} costs of the cells that it painted
 */

const MOST_UNDOS = 200;
/** Undo stops short of holding more cells than this in maps that have been replaced. */
const MOST_REMEMBERED_CELLS = 40_000_000;

export class Editor {
  tool = "wall";
  brushCost = 5;
  /** @type {Memory[]} */
  undos = [];
  /** @type {Memory[]} */
  redos = [];
  /** @type {{before: Memory, reach: (cell: number) => void} | null} */
  #stroke = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Starts to drag the end at this cell, or else to use the tool.
   * @param {number} cell
   * @param {number} [radius] of the brush, in cells
   */
  begin(cell, radius = 0) {
    const { board } = this.#session;
    const before = remember(board);
    const paint = (/** @type {number} */ cost) => (/** @type {number} */ centre) => {
      for (const cell of square(board, centre, radius)) {
        if (board.costs[cell] === cost || (cost === WALL && board.isEnd(cell))) continue;
        if (!before.costs.has(cell)) before.costs.set(cell, board.costs[cell]);
        board.paint(cell, cost);
      }
    };
    let reach = paint(this.#costFor(cell));
    if (this.tool === "goal" && board.goals.length > 1 && board.goals.includes(cell)) {
      board.goals = board.goals.filter((goal) => goal !== cell);
      reach = () => {};
    } else if (board.isEnd(cell)) {
      reach = dragging(board, cell);
    } else if (this.tool === "goal") {
      if (board.costs[cell] === WALL) return;
      board.goals = [...board.goals, cell];
      reach = dragging(board, cell);
    }
    this.#stroke = { before, reach };
    this.#session.isDragging = true;
    reach(cell);
    this.#session.refresh();
  }

  /** @param {number[]} cells that the pointer has passed through */
  extend(cells) {
    if (!this.#stroke) return;
    const { board } = this.#session;
    const { version, starts, goals } = board;
    for (const cell of cells) this.#stroke.reach(cell);
    const hasChanged =
      version !== board.version || starts !== board.starts || goals !== board.goals;
    if (hasChanged) this.#session.refresh();
  }

  finish() {
    const before = this.#endStroke();
    if (before) this.#record(before);
  }

  /** Takes back the stroke in progress: its finger turned out to be the first of two. */
  cancel() {
    const before = this.#endStroke();
    if (before) this.#recall(before);
  }

  /**
   * Moves the first start or goal.
   * @param {"starts" | "goals"} ends
   * @param {number} cell
   */
  place(ends, cell) {
    const { board } = this.#session;
    const before = remember(board);
    dragging(board, board[ends][0], ends)(cell);
    this.#record(before);
    this.#session.refresh();
  }

  /**
   * Puts another map in this one's place, in a way that can be undone.
   * @param {Board} board
   */
  replace(board) {
    const before = remember(this.#session.board);
    this.#session.show(board);
    this.#record(before);
  }

  undo() {
    this.#move(this.undos, this.redos);
  }

  redo() {
    this.#move(this.redos, this.undos);
  }

  /** @param {number} cell where the stroke begins */
  #costFor(cell) {
    if (this.tool === "cost") return this.brushCost;
    return this.tool === "wall" && this.#session.board.costs[cell] !== WALL ? WALL : 1;
  }

  #endStroke() {
    const before = this.#stroke?.before;
    this.#stroke = null;
    if (before) this.#session.settle();
    return before;
  }

  /** @param {Memory} before */
  #record(before) {
    const { board } = this.#session;
    const hasSameEnds = before.starts === board.starts && before.goals === board.goals;
    if (before.board === board && before.costs.size === 0 && hasSameEnds) return;
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), before];
    while (cellsHeldBy(this.undos) > MOST_REMEMBERED_CELLS) this.undos.shift();
    this.redos = [];
    this.#session.announce();
  }

  /**
   * @param {Memory[]} from
   * @param {Memory[]} to
   */
  #move(from, to) {
    const memory = this.#stroke ? undefined : from.pop();
    if (memory) to.push(this.#recall(memory));
    this.#session.announce();
  }

  /**
   * Goes back to a memory, and gives the one that leads here again.
   * @param {Memory} memory
   */
  #recall({ board, starts, goals, costs }) {
    const now = remember(this.#session.board);
    for (const [cell, cost] of costs) {
      now.costs.set(cell, board.costs[cell]);
      board.paint(cell, cost);
    }
    Object.assign(board, { starts, goals });
    if (board === this.#session.board) this.#session.refresh();
    else this.#session.show(board);
    return now;
  }
}

/**
 * @param {Board} board
 * @returns {Memory}
 */
const remember = (board) => ({ board, starts: board.starts, goals: board.goals, costs: new Map() });

/** @param {Memory[]} memories */
function cellsHeldBy(memories) {
  const boards = new Set(memories.map((memory) => memory.board));
  return [...boards].reduce((cells, board) => cells + board.costs.length, 0);
}

/**
 * What moves the end that is at `from` to each free cell that it is given.
 * @param {Board} board
 * @param {number} from
 * @param {"starts" | "goals"} [ends]
 */
function dragging(board, from, ends = board.starts.includes(from) ? "starts" : "goals") {
  const which = board[ends].indexOf(from);
  return (/** @type {number} */ cell) => {
    if (board.costs[cell] === WALL || board.isEnd(cell)) return;
    board[ends] = board[ends].with(which, cell);
  };
}

/**
 * @param {Board} board
 * @param {number} centre
 * @param {number} radius
 */
function* square(board, centre, radius) {
  const [middleRow, middleCol] = board.position(centre);
  const lastRow = Math.min(middleRow + radius, board.rows - 1);
  const lastCol = Math.min(middleCol + radius, board.cols - 1);
  for (let row = Math.max(middleRow - radius, 0); row <= lastRow; row++) {
    for (let col = Math.max(middleCol - radius, 0); col <= lastCol; col++) {
      yield row * board.cols + col;
    }
  }
}
