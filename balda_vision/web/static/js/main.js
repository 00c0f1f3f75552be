// Starts the page: input changes the session, and each change redraws the views.

import { closeDialogsOnBack } from "./input/back.js";
import { listenForShortcuts } from "./input/shortcuts.js";
import { swallowSecondTaps } from "./input/taps.js";
import { keepForOffline, offerInstall } from "./installed/app.js";
import { openShare } from "./installed/shares.js";
import { offerLiveView } from "./sources/live.js";
import { listenForPictures } from "./sources/pictures.js";
import { offerWindow } from "./sources/window.js";
import { onChange, restore } from "./store/session.js";
import { KEY as GAME_KEY } from "./store/storage.js";
import { KEY as WORDS_KEY } from "./store/words.js";
import { drawAlerts } from "./views/alerts.js";
import { drawBoard } from "./views/board.js";
import { drawHeadline } from "./views/headline.js";
import { drawMoves } from "./views/moves.js";
import { drawPicture } from "./views/picture.js";
import { drawPlayed } from "./views/played.js";
import { listenForReview } from "./views/review.js";
import { drawScreen } from "./views/screens.js";
import { listenToSettings } from "./views/settings.js";

[drawScreen, drawBoard, drawAlerts, drawHeadline, drawMoves, drawPlayed, drawPicture].forEach(
  onChange,
);
swallowSecondTaps();
closeDialogsOnBack();
listenForPictures();
listenForShortcuts();
listenForReview();
listenToSettings();
offerInstall();
offerWindow();
const restored = restore();
offerLiveView();

// Another tab has changed the game: follow it, or this tab's next step would overwrite that.
addEventListener("storage", ({ key }) => (key === GAME_KEY || key === WORDS_KEY) && restore());

openShare(restored);
await restored;
keepForOffline();
