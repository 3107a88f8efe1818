// Sets the engine loading before the rest of the page, and says so if any of it fails to load.

import { Channel } from "./channel.js";

const channel = new Channel();
const parts = Promise.all([channel.ask("choices"), import("./main.js")]);
const parsed =
  document.readyState === "loading" && new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
await Promise.allSettled([parts, parsed]);
try {
  const [choices, { startPage }] = await parts;
  await startPage(channel, choices);
} catch (error) {
  document.body.dataset.failed = "true";
  document.getElementById("failure")?.append(error instanceof Error ? error.message : String(error));
}
document.body.inert = false;
