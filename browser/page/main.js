// Starts the site: the server's page, with a worker in the server's place.

import "./start.js";
import "#page/main.js";
