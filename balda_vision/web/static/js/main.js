// Starts the page: input changes the session, and each change redraws the views.

import { drawBoard } from "./board-view.js";
import { listenToDialogs } from "./dialogs.js";
import { drawHeadline } from "./headline-view.js";
import { offerLiveView } from "./live.js";
import { drawMoves } from "./moves-view.js";
import { drawPicture } from "./picture-view.js";
import { drawPlayed } from "./played-view.js";
import { drawScreen } from "./screens.js";
import { onChange, restore } from "./session.js";
import { listenForShortcuts } from "./shortcuts.js";
import { listenForSources } from "./sources.js";
import { KEY } from "./storage.js";

[drawScreen, drawBoard, drawHeadline, drawMoves, drawPlayed, drawPicture].forEach(onChange);
listenForSources();
listenForShortcuts();
listenToDialogs();
offerLiveView();
restore();

// Another tab has changed the game: follow it, or this tab's next step would overwrite that.
addEventListener("storage", (event) => event.key === KEY && restore());
