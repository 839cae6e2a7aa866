// Starts the page.

import { startRouter } from "./router.js";
import { showStatus } from "./shell/status.js";
import { watchTyping } from "./shell/typing.js";

showStatus();
watchTyping();
startRouter();
