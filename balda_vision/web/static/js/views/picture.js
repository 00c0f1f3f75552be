// The user's picture, with the selected move drawn on it in its perspective.

import { saveHint } from "../actions.js";
import { assign, byId, fill } from "../base/dom.js";
import { EMPTY, at, cellsOf, same } from "../base/grid.js";
import { arrows, signature, startDot, tile } from "../drawing/marks.js";
import { boxAround, projectionOnto } from "../drawing/perspective.js";
import { pictureOf } from "../store/album.js";
import { shownMove, state } from "../store/session.js";

const MARGIN_CELLS = 0.35;

/** @type {KeptPicture | null} */
let drawn = null;
let isWhole = false;

export function drawPicture() {
  const [{ shown }, move] = [state, shownMove()];
  const picture = pictureOf(state.shown);
  const fits = picture && shown?.position.board.length === picture.board.length;
  byId("picture").hidden = !fits;
  if (!fits) return;
  const { board, doubtful } = shown.position;
  const { url, width, height } = picture.preview;
  if (drawn !== picture) assign(byId("picture-image"), { href: url, width, height });
  drawn = picture;
  const project = projectionOnto(picture);
  const half = board.length / 2;
  const box = isWhole
    ? [0, 0, width, height]
    : boxAround(project, [half, half], half + MARGIN_CELLS, picture.preview);
  assign(byId("picture-view"), { viewBox: box.join(" ") });
  assign(byId("whole-picture"), { "aria-pressed": isWhole });
  const changed = cellsOf(board).filter((cell) => at(board, cell) !== at(picture.board, cell));
  // A saved hint has only its own move drawn, so it would lack the moves entered since the picture.
  byId("save-hint").hidden = !move || !shown.account.is_pictured;
  fill(byId("picture-marks"), [
    signature(board.length, project),
    ...changed.map((cell) => tile(cell, "edited", project, at(board, cell).replace(EMPTY, ""))),
    ...(move ? moveTiles(move, project) : []),
    ...doubtful.map(({ cell }) => tile(cell, "doubtful", project)),
    ...(move ? [...arrows(move.path, project), startDot(move.path[0], project)] : []),
  ]);
}

/** @type {(move: Move, project: Projection) => Element[]} */
function moveTiles({ path, cell, letter }, project) {
  return path.map((step) =>
    same(step, cell) ? tile(step, "new", project, letter) : tile(step, "path", project),
  );
}

byId("whole-picture").onclick = () => {
  isWhole = !isWhole;
  drawPicture();
};
byId("save-hint").onclick = saveHint;
