// From the board's own coordinates, in cells across and down, to a picture's pixels.

/**
 * The projection of a board of `size` cells onto four corners, clockwise from its top left.
 * @type {(corners: Point[], size: number) => Projection}
 */
function projection(corners, size) {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const tiltAcross = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const tiltDown = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return ([across, down]) => {
    const [u, v] = [across / size, down / size];
    /** @type {(origin: number, right: number, below: number) => number} */
    const blend = (origin, right, below) =>
      (origin + (right * (1 + tiltAcross) - origin) * u + (below * (1 + tiltDown) - origin) * v) /
      (1 + tiltAcross * u + tiltDown * v);
    return [blend(x0, x1, x3), blend(y0, y1, y3)];
  };
}

/**
 * The projection onto a kept picture, whose corners are shares of its sides.
 * @type {(picture: KeptPicture) => Projection}
 */
export function projectionOnto({ corners, preview, board }) {
  const pixels = corners.map(([x, y]) => [x * preview.width, y * preview.height]);
  return projection(pixels, board.length);
}

/**
 * An SVG transform in which the origin is at `point` and a cell's side is 100 units.
 * @type {(project: Projection, point: Point) => string}
 */
export function frameAt(project, [across, down]) {
  /** @type {(right: number, lower: number) => Point} */
  const step = (right, lower) => {
    const from = project([across - right, down - lower]);
    const to = project([across + right, down + lower]);
    return [(to[0] - from[0]) / 100, (to[1] - from[1]) / 100];
  };
  return `matrix(${[...step(0.5, 0), ...step(0, 0.5), ...project([across, down])].join(" ")})`;
}

/**
 * The box [left, top, width, height] around a square of the board, cut to the picture.
 * @type {(project: Projection, centre: Point, radius: number, picture: Reading["preview"]) => number[]}
 */
export function boxAround(project, [across, down], radius, { width, height }) {
  const points = [-radius, radius].flatMap((right) =>
    [-radius, radius].map((lower) => project([across + right, down + lower])),
  );
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.max(0, Math.min(...xs)), Math.max(0, Math.min(...ys))];
  const [right, bottom] = [Math.min(width, Math.max(...xs)), Math.min(height, Math.max(...ys))];
  return [left, top, right - left, bottom - top];
}

/** @type {(cell: Cell) => Point} */
export const centreOf = ([row, column]) => [column + 0.5, row + 0.5];
