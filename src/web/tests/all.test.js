// In one process, the tests share one browser.

import "./worker.js";
import "./loading.js";
import "./play.js";
import "./study.js";
import "./openings.js";
import "./steps.js";
import "./review.js";
import "./console.js";
