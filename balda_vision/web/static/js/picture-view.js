// The user's picture, with the selected move drawn on it in its perspective.

import { saveHint } from "./actions.js";
import { pictureOf } from "./album.js";
import { assign, byId } from "./dom.js";
import { EMPTY, at, cellsOf, onCell, same } from "./grid.js";
import { arrows, signature, startDot, tile } from "./marks.js";
import { boxAround, projectionOnto } from "./perspective.js";
import { currentMove, state } from "./session.js";

const MARGIN_CELLS = 0.35;

let shown = null;
let isWhole = false;

export function drawPicture({ game }) {
  const picture = pictureOf(game);
  byId("picture").hidden = !picture;
  if (!picture) return;
  const { url, width, height } = picture.preview;
  if (shown !== picture) assign(byId("picture-image"), { href: url, width, height });
  shown = picture;
  const project = projectionOnto(picture);
  const half = game.board.length / 2;
  const box = isWhole
    ? [0, 0, width, height]
    : boxAround(project, [half, half], half + MARGIN_CELLS, picture.preview);
  assign(byId("picture-view"), { viewBox: box.join(" ") });
  assign(byId("whole-picture"), { "aria-pressed": isWhole });
  const changed = cellsOf(game.board).filter((c) => at(game.board, c) !== at(picture.board, c));
  // A saved hint has only its own move drawn, so it would lack the moves made since the picture.
  byId("save-hint").hidden = changed.some((cell) => isPlayedSince(game, picture, cell));
  const move = currentMove();
  byId("picture-marks").replaceChildren(
    signature(game.board.length, project),
    ...changed.map((cell) =>
      tile(cell, "edited", project, at(game.board, cell).replace(EMPTY, "")),
    ),
    ...(move ? moveMarks(move, project) : []),
    ...game.doubtful.map(({ cell }) => tile(cell, "doubtful", project)),
    ...(move ? [...arrows(move.path, project), startDot(move.path[0], project)] : []),
  );
}

function isPlayedSince(game, picture, cell) {
  return at(picture.board, cell) === EMPTY && !onCell(game.fixes, cell);
}

function moveMarks({ path, cell, letter }, project) {
  return path.map((step) =>
    same(step, cell) ? tile(step, "new", project, letter) : tile(step, "path", project),
  );
}

byId("whole-picture").onclick = () => {
  isWhole = !isWhole;
  drawPicture(state);
};
byId("save-hint").onclick = saveHint;
