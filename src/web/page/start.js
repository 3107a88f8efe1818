// Sets the engine loading before the rest of the page, and says so if any of it fails to load.

import { Channel } from "./channel.js";

const channel = new Channel();
try {
  const [choices, { startPage }] = await Promise.all([channel.ask("choices"), import("./main.js")]);
  await startPage(channel, choices);
} catch (error) {
  document.body.dataset.failed = "true";
  document.getElementById("failure")?.append(error instanceof Error ? error.message : String(error));
}
document.body.inert = false;
