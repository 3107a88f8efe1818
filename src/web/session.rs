//! The worker's one session. Lines are read while a search pauses, as the native engine reads them on another thread.

use std::cell::RefCell;

use inarow::{Game, Session, with_pauses};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(line: &str);
}

// A bare import, since a stack cannot be suspended through the JavaScript that wasm-bindgen puts around its own.
#[link(wasm_import_module = "./pause.js")]
unsafe extern "C" {
    #[link_name = "pause"]
    safe fn suspend(milliseconds: u32);
}

/// Uses the session, and posts what it then has to say.
fn with_session<T>(work: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| {
        let result = work(session);
        session.take_reply().lines().for_each(post);
        result
    })
}

pub fn game() -> Game {
    SESSION.with_borrow(Session::game)
}

/// Carries out each line. A `go` waits for [`search`].
#[wasm_bindgen]
pub fn read(text: &str) {
    with_session(|session| session.receive(text));
}

/// Runs searches until none is waiting.
#[wasm_bindgen]
pub fn search() {
    with_pauses(
        |length| suspend(length.as_millis() as u32),
        || {
            while let Some(job) = with_session(Session::take_job) {
                job.run(&mut |report| with_session(|session| session.digest(report)));
            }
        },
    );
}

/// Whether a search has run out of work and waits for `stop` or `ponderhit`.
#[wasm_bindgen(js_name = isHolding)]
pub fn is_holding() -> bool {
    with_session(|session| session.is_holding())
}

#[wasm_bindgen(js_name = repeatHeldLine)]
pub fn repeat_held_line() {
    with_session(Session::repeat_held_line);
}

#[wasm_bindgen(js_name = hasEnded)]
pub fn has_ended() -> bool {
    with_session(|session| session.has_ended())
}
