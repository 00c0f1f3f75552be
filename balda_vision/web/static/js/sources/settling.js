// Decides, from small copies of a watched window, when a frame is worth sending.

/** @typedef {{pixels: Uint8ClampedArray, width: number, height: number}} Thumbnail RGBA. */
/** @typedef {number[]} Box Left, top, right and bottom, as shares of the frame's sides. */

/** A letter takes longer than this to fly in or fade, but never rests so long on the way. */
const STILL_MS = 250;
/** Of 255, in any channel: above a video's noise, and below a thin letter in a small copy. */
const LEAST_DIFFERENCE = 16;
/** A frame in which no more than this share moves is still: it may have a clock or a banner. */
const RESTLESS_SHARE = 0.03;
/** A change beside the board may be a new word in a list. It is looked at ever more rarely. */
const BESIDE_MS = { least: 1000, most: 32_000 };

/** @type {Box} */
const WHOLE = [0, 0, 1, 1];

export class Settling {
  /** @type {Box | null} Where the last frame had its board. */
  #board = null;
  /** @type {Thumbnail | null} */
  #previous = null;
  /** @type {Thumbnail | null} */
  #sent = null;
  #movedAt = 0;
  #sentAt = 0;
  #besideMs = BESIDE_MS.least;

  /**
   * Take the next look. Returns whether it has settled, and differs from what was sent last.
   * @param {Thumbnail} frame
   * @param {number} now In milliseconds.
   */
  isWorthSending(frame, now) {
    const board = this.#board;
    const isMoving = board
      ? changedShare(this.#previous, frame, board) > 0
      : changedShare(this.#previous, frame, WHOLE) > RESTLESS_SHARE;
    this.#previous = frame;
    if (isMoving) this.#movedAt = now;
    if (now - this.#movedAt < STILL_MS) return false;
    const sinceSent = changedShare(this.#sent, frame, WHOLE);
    const isNews = board ? changedShare(this.#sent, frame, board) > 0 : sinceSent > RESTLESS_SHARE;
    return isNews || (sinceSent > 0 && now - this.#sentAt >= this.#besideMs);
  }

  /**
   * Note what came of a frame that was sent.
   * @param {Thumbnail} frame
   * @param {number} now
   * @param {Point[] | null} corners Of the board, if it had one.
   * @param {boolean} hadNews
   */
  noteSent(frame, now, corners, hadNews) {
    const [xs, ys] = [0, 1].map((axis) => (corners ?? []).map((corner) => corner[axis]));
    this.#board = corners && [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    this.#besideMs = hadNews ? BESIDE_MS.least : Math.min(2 * this.#besideMs, BESIDE_MS.most);
    this.#sent = frame;
    this.#sentAt = now;
  }
}

/**
 * The share of the frame's pixels that lie in the box and have changed.
 * @type {(before: Thumbnail | null, after: Thumbnail, box: Box) => number}
 */
function changedShare(before, { pixels, width, height }, box) {
  if (before?.pixels.length !== pixels.length) return 1;
  const [left, top, right, bottom] = box.map((share, side) =>
    Math.round(Math.min(1, Math.max(0, share)) * (side % 2 ? height : width)),
  );
  const differs = (/** @type {number} */ at) =>
    Math.abs(pixels[at] - before.pixels[at]) >= LEAST_DIFFERENCE;
  let changed = 0;
  for (let y = top; y < bottom; y += 1) {
    for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
      if (differs(at) || differs(at + 1) || differs(at + 2)) changed += 1;
    }
  }
  return changed / (width * height);
}
