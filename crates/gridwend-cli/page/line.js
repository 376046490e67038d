// A line through the centres of cells, such as a path. It may run through a million of them.

/**
 * @import { Lattice } from "./lattice.js"
 * @import { Stage } from "./painter.js"
 */

/** Points nearer than this many pixels to the last one are skipped. */
const DETAIL = 3;
/** With more points in view it is drawn as a hairline, or panning would stutter. */
const MOST_THICK_POINTS = 1200;

export class Line {
  #cells;
  /** @type {Set<number> | undefined} */
  #members;
  /** @type {{lattice: Lattice, corners: Float32Array} | undefined} */
  #placed;

  /** @param {Uint32Array | number[]} cells */
  constructor(cells) {
    this.#cells = cells;
  }

  /** @param {number} cell */
  crosses(cell) {
    this.#members ??= new Set(this.#cells);
    return this.#members.has(cell);
  }

  /**
   * @param {Stage} stage
   * @param {number} width in cells
   * @param {string} colour
   */
  draw(stage, width, colour) {
    const { context, colours, scale } = stage;
    if (this.#cells.length < 2) return;
    const isThick = this.#trace(stage) <= MOST_THICK_POINTS;
    if (isThick) {
      context.strokeStyle = colours.theme.halo;
      context.lineWidth = width + 2 / scale;
      context.stroke();
    }
    context.strokeStyle = colour;
    context.lineWidth = isThick ? width : 1 / scale / devicePixelRatio;
    context.stroke();
  }

  /**
   * Makes the part that is in view the context's path, and counts its points.
   * @param {Stage} stage
   */
  #trace({ context, lattice, bounds, scale }) {
    const [[left, top], [right, bottom]] = bounds;
    const corners = this.#corners(lattice);
    let lastX = corners[0];
    let lastY = corners[1];
    let isDown = false;
    let points = 0;
    context.beginPath();
    for (let index = 2; index < corners.length; index += 2) {
      const x = corners[index];
      const y = corners[index + 1];
      const isNear = (Math.abs(x - lastX) + Math.abs(y - lastY)) * scale < DETAIL;
      if (isNear && index < corners.length - 2) continue;
      const isBeside = (x < left && lastX < left) || (x > right && lastX > right);
      const isInView = !isBeside && (y >= top || lastY >= top) && (y <= bottom || lastY <= bottom);
      if (isInView) {
        if (!isDown) context.moveTo(lastX, lastY);
        context.lineTo(x, y);
        points++;
      }
      isDown = isInView;
      lastX = x;
      lastY = y;
    }
    return points;
  }

  /**
   * The x and y of the ends and of each turn.
   * @param {Lattice} lattice
   */
  #corners(lattice) {
    if (this.#placed?.lattice !== lattice) {
      const cells = this.#cells;
      const corners = new Float32Array(2 * cells.length);
      let length = 0;
      for (let index = 0; index < cells.length; index++) {
        if (!lattice.isHex && isMidway(cells, index, lattice.cols)) continue;
        [corners[length], corners[length + 1]] = lattice.centre(cells[index]);
        length += 2;
      }
      this.#placed = { lattice, corners: corners.subarray(0, length) };
    }
    return this.#placed.corners;
  }
}

/**
 * Whether a cell lies halfway between the one before it and the one after.
 * @param {Uint32Array | number[]} cells
 * @param {number} index
 * @param {number} cols
 */
function isMidway(cells, index, cols) {
  if (index === 0 || index === cells.length - 1) return false;
  const before = cells[index - 1];
  const after = cells[index + 1];
  const hasMiddleColumn = (before % cols) + (after % cols) === 2 * (cells[index] % cols);
  return before + after === 2 * cells[index] && hasMiddleColumn;
}
