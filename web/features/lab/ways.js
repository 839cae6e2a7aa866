// Where the odds lab meets the dice screens.

import { Request } from "../../core/request.js";
import { navigate } from "../../core/router.js";
import { toast } from "../../ui/notices.js";
import { basket, keepBasket } from "./basket.js";

/** @param {import("#contract").common.Result} result */
export const ways = ({ link }) => [
  { label: "Add to compare", icon: "chart", run: () => addToCompare(link) },
];

/** @param {string} text */
async function addToCompare(text) {
  const request = new Request();
  const setups = await request.run((ask) => ask("lab.add", { setups: basket(), text }));
  if (setups) keepBasket(setups);
  const said = request.problem?.message ?? `${basket().length} to compare in the odds lab`;
  toast(said, { action: { label: "Compare", run: () => navigate("#/lab/compare") } });
}
