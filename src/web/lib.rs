//! The WebAssembly entry, which `page/worker.js` calls: protocol lines, and requests for what the protocol leaves out.

mod advice;
mod fields;
mod game;
mod requests;
mod review;
mod session;
mod steps;
