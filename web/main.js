// Starts the page.

import { startRouter } from "./router.js";
import { showStatus } from "./shell/status.js";

showStatus();
startRouter();
