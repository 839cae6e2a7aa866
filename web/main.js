// Starts the page.

import { startRouter } from "./core/router.js";
import { watchTyping } from "./core/typing.js";
import { showStatus } from "./shell/status.js";

showStatus();
watchTyping();
startRouter();
