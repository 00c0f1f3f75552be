// The SVG marks of a move, for any projection: the page's own board, or a photo taken askew.

import { svg } from "../base/dom.js";
import { centreOf, frameAt } from "./perspective.js";

const ARROW = "M-15-5H1V-12L16 0 1 12V5H-15Z";

// In cells: from the board's edge to the middle of the frame's line, its width, its rounding.
const FRAME_OFFSET = 0.08;
const FRAME_WIDTH = 0.06;
const FRAME_RADIUS = 0.36;

/**
 * An arrow on the border between each two cells of the path, clear of their letters.
 * @param {Cell[]} path
 * @param {Projection} project
 */
export function arrows(path, project) {
  const centres = path.map(centreOf);
  return centres.slice(1).map(([x, y], step) => {
    const [fromX, fromY] = centres[step];
    const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    const frame = frameAt(project, [(fromX + x) / 2, (fromY + y) / 2]);
    return svg("path", { class: "arrow", d: ARROW, transform: `${frame} rotate(${degrees})` });
  });
}

/**
 * A cell's outline, with a letter in it if one is given. `kind` is its class.
 * @param {Cell} cell
 * @param {string} kind
 * @param {Projection} project
 */
export function tile(cell, kind, project, letter = "") {
  return svg(
    "g",
    { class: `tile ${kind}`, transform: frameAt(project, centreOf(cell)) },
    svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 16 }),
    letter && svg("text", { y: 20 }, letter),
  );
}

/**
 * The frame by which the reader knows our own board in a screenshot, and leaves it alone.
 * @param {number} size
 * @param {Projection} project
 */
export function signature(size, project) {
  const [near, far] = [-FRAME_OFFSET, size + FRAME_OFFSET];
  const [start, end] = [near + FRAME_RADIUS, far - FRAME_RADIUS];
  /** @type {(from: Point, corner: Point, to: Point) => string} */
  const bend = (from, corner, to) => `${project(from)}Q${project(corner)} ${project(to)}`;
  const bends = [
    bend([near, start], [near, near], [start, near]),
    bend([end, near], [far, near], [far, start]),
    bend([far, end], [far, far], [end, far]),
    bend([start, far], [near, far], [near, end]),
  ];
  const [[left, top], [right, bottom]] = [project([0, 0]), project([size, size])];
  const side = Math.hypot(right - left, bottom - top) / Math.hypot(size, size);
  const d = `M${bends.join("L")}Z`;
  return svg("path", { class: "signature", d, "stroke-width": FRAME_WIDTH * side });
}

/**
 * A dot in the corner of the cell where the word begins.
 * @param {Cell} cell
 * @param {Projection} project
 */
export function startDot(cell, project) {
  const transform = frameAt(project, centreOf(cell));
  return svg("circle", { class: "start-dot", cx: -35, cy: -35, r: 11, transform });
}
