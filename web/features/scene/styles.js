import { adoptStyles } from "../../ui/device.js";
import feed from "./feed.css";
import laptop from "./laptop.css";
import large from "./large.css";
import play from "./play.css";
import roller from "./roller.css";
import stage from "./stage.css";

adoptStyles([play, stage, roller, feed, laptop, large].join("\n"));
