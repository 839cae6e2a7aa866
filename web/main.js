// Starts the page, and hands each feature's screens and actions to the layers below.

import { startRouter } from "./core/router.js";
import { watchTyping } from "./core/typing.js";
import { answerEarly } from "./engine/engine.js";
import art from "./features/art/feature.js";
import deck from "./features/deck/feature.js";
import field from "./features/field/feature.js";
import free from "./features/free/feature.js";
import games from "./features/games/feature.js";
import guide from "./features/guide/feature.js";
import lab from "./features/lab/feature.js";
import live from "./features/live/feature.js";
import pool from "./features/pool/feature.js";
import post from "./features/post/feature.js";
import saves from "./features/saves/feature.js";
import scene from "./features/scene/feature.js";
import { addToDiceScreens } from "./roll/additions.js";
import { readyAnswer } from "./roll/ready.js";
import { showNavigation, showNotLoaded } from "./shell/navigation.js";
import { showStatus } from "./shell/status.js";
import { loadTypeface } from "./shell/typeface.js";

const features = [pool, art, free, games, post, saves, scene, live, lab, deck, field, guide];

answerEarly(readyAnswer);
showStatus();
watchTyping();
loadTypeface();
addToDiceScreens(features);
startRouter({
  screens: Object.assign({}, ...features.map(({ screens }) => screens)),
  home: "pool",
  unknown: "lost",
  onOpen: showNavigation,
  onFailure: showNotLoaded,
});
