//! The WebAssembly entry, which `page/worker.js` calls: protocol lines, and requests for what the protocol leaves out.

mod advice;
mod desk;
mod fields;
mod files;
mod game;
mod line;
mod outline;
mod proof;
mod requests;
mod review;
mod session;
mod steps;
mod study;
mod view;
