// Prints, for each job in a JSON file, its signer's public key and an envelope for each draft.
// A job has `secret`, `gm`, the game's `key` and `drafts`, and may set `header` fields after signing.

import { readFileSync } from "node:fs";
import { Signer } from "../web/features/live/packets.js";

const now = Math.floor(Date.now() / 1000);
const made = JSON.parse(readFileSync(process.argv[2], "utf8")).map((job) => {
  const signer = new Signer(job.secret, job.gm);
  let after = [];
  const events = job.drafts.map((draft) => {
    const packet = signer.sign({ to: null, under: null, ...draft }, after);
    after = [packet.id];
    const text = JSON.stringify({ ...packet.header, ...job.header });
    return signer.wrap([{ ...packet, text }], job.key, now);
  });
  return { key: signer.key, events };
});
console.log(JSON.stringify(made));
