// Adds the styles of play by post, once, for whichever of its screens or dialogs loads first.

import { adoptStyles } from "../../ui/device.js";
import sheet from "./post.css";

adoptStyles(sheet);
