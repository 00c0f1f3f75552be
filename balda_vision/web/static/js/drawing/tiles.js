// A board of tiles with a move on it. The game, the review and a move's pop-up each have one.

import { assign, classes, fill, html, svg, write } from "../base/dom.js";
import { EMPTY, at, cellsOf, onCell, same } from "../base/grid.js";
import { t } from "../base/setup.js";
import { makeTabStop, neighbour } from "../input/keys.js";
import { placeOf } from "../views/wording.js";
import { arrows, signature, startDot } from "./marks.js";
import { centreOf } from "./perspective.js";

/**
 * @typedef {object} Scene
 * @property {string[]} board
 * @property {{cell: Cell, letter: string} | null} [placed] The letter to write. "" marks the cell.
 * @property {Cell[]} [path]
 * @property {Move | null} [reply] The other side's answer, drawn as a line over the tiles.
 * @property {"mine" | "theirs"} [colour] Whose colour the move is drawn in.
 * @property {Doubt[]} [doubtful]
 * @property {(Cell | null)[]} [latest]
 * @property {boolean} [isSigned] Draws the frame by which the reader knows the page's own board.
 */

/** @type {Projection} */
const flat = (point) => point;

export class Tiles {
  /** @type {HTMLElement[]} */
  #cells = [];
  #size = 0;
  #table;
  #grid;
  #marks;
  #onPress;

  /**
   * @param {HTMLElement} table It has a `.board` and an `svg` for the marks, or is given them.
   * @param {(cell: Cell, event: MouseEvent | KeyboardEvent) => void} [onPress] Gets each click and
   *   key on a cell. Without it the board is only a picture.
   */
  constructor(table, onPress) {
    this.#table = table;
    this.#onPress = onPress;
    if (!table.querySelector(".board")) {
      const role = onPress ? "grid" : "img";
      table.prepend(html("div", { class: "board", role }), svg("svg", { class: "arrows" }));
    }
    this.#grid = /** @type {HTMLElement} */ (table.querySelector(".board"));
    this.#marks = /** @type {SVGElement} */ (table.querySelector(".arrows"));
  }

  /**
   * The cell at a point of the window, unless the point is nearer to the cell's edge than `rim`.
   * @param {{clientX: number, clientY: number}} point
   * @param {number} rim As a share of a cell's side.
   */
  cellAt({ clientX, clientY }, rim = 0) {
    const { left, top, width, height } = this.#grid.getBoundingClientRect();
    const place = [(clientY - top) / height, (clientX - left) / width].map((x) => x * this.#size);
    const isInside = place.every(
      (x) => x >= 0 && x < this.#size && x % 1 >= rim && x % 1 <= 1 - rim,
    );
    return isInside ? place.map(Math.floor) : null;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { board, path = [], reply, colour = "mine", isSigned } = scene;
    const size = board.length;
    if (size !== this.#size) this.#layOut(board);
    this.#table.dataset.colour = colour;
    cellsOf(board).forEach((cell, index) => drawCell(this.#cells[index], cell, scene));
    if (!this.#onPress) assign(this.#grid, { "aria-label": board.join(" / ") });
    const points = reply?.path.map(centreOf).join(" ");
    fill(assign(this.#marks, { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true }), [
      isSigned && signature(size, flat),
      points && svg("polyline", { class: "reply-line", points }),
      ...arrows(path, flat),
      path[0] && startDot(path[0], flat),
    ]);
  }

  /** @param {string[]} board */
  #layOut(board) {
    const [size, onPress] = [board.length, this.#onPress];
    /** @type {HTMLElement[]} */
    const cells = cellsOf(board).map((cell) => {
      if (!onPress) return html("span");
      return html("button", {
        role: "gridcell",
        onclick: (event) => onPress(cell, event),
        onfocus: (event) => makeTabStop(event.target, cells),
        onkeydown: (event) => {
          neighbour(event, cells, size)?.focus();
          onPress(cell, event);
        },
      });
    });
    if (onPress) makeTabStop(cells[0], cells);
    [this.#cells, this.#size] = [cells, size];
    this.#table.style.setProperty("--size", String(size));
    const rowOf = (/** @type {number} */ row) => cells.slice(row * size, (row + 1) * size);
    fill(
      this.#grid,
      board.map((_, row) => html("div", { role: "row" }, ...rowOf(row))),
    );
  }
}

/** @type {(tile: HTMLElement, cell: Cell, scene: Scene) => void} */
function drawCell(tile, cell, { board, placed, path = [], reply, doubtful = [], latest = [] }) {
  const letter = at(board, cell);
  const isNew = placed && same(placed.cell, cell);
  const isReply = reply && same(reply.cell, cell);
  const isDoubtful = onCell(doubtful, cell);
  write(tile, isNew ? placed.letter : isReply ? reply.letter : letter.replace(EMPTY, ""));
  const description = [
    placeOf(cell),
    letter === EMPTY ? t("empty") : letter,
    isDoubtful && t("doubtful cell"),
    isNew && letter === EMPTY && t("put {letter} here", { letter: placed.letter || "?" }),
  ];
  assign(tile, {
    "aria-label": tile.matches("button") ? description.filter(Boolean).join(", ") : null,
    class: classes({
      cell: true,
      filled: letter !== EMPTY,
      latest: !isNew && latest.some((other) => same(other, cell)),
      path: path.some((step) => same(step, cell)),
      new: isNew,
      reply: isReply,
      doubtful: isDoubtful,
    }),
  });
}
