// What has to be in place before the page's own scripts start.

import { useBackend } from "#page/base/api.js";
import { ask, prepare } from "./backend.js";
import { offerOwnThings } from "./own-things.js";
import { offerUpdates } from "./updates.js";

useBackend(ask);
prepare();
offerUpdates();
offerOwnThings();
