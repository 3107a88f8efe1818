//! `inarow verify`: checks a certificate.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::shared::{open_regular_file, say};
use crate::game::no_pass_caveat;
use crate::verify::{Claim, DEFAULT_MEBIBYTES, Verified, verify};

#[derive(clap::Args)]
pub struct Args {
    /// A certificate from `solve --proof`
    file: PathBuf,
    /// Refuse a certificate whose lemmas need more memory than this
    #[arg(long, default_value_t = DEFAULT_MEBIBYTES, value_name = "MIB")]
    memory: u64,
    /// For programs, with the file's SHA-256
    #[arg(long)]
    json: bool,
}

/// Hashes what is read through it, so that the hash is of the very bytes that were checked.
struct Hashing<R>(R, Sha256);

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    let file = open_regular_file(&args.file).with_context(|| format!("cannot read {name}"))?;
    let mut file = Hashing(file, Sha256::new());
    let found = verify(&mut file, args.memory).with_context(|| format!("{name} is refused"));
    if args.json {
        let verified = found.as_ref().ok();
        let sha256: String = file.1.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        let said = say!(
            "{}",
            json!({
                "version": 1,
                "verified": verified.is_some(),
                "position": verified.map(|verified| verified.claim.position.to_string()),
                "rule": verified.map(|verified| verified.claim.position.rule()),
                "result": verified.map(|verified| verified.claim.result),
                "steps": verified.map(|verified| verified.steps),
                "rests_on_no_pass": verified.map(|verified| verified.rests_on_no_pass),
                "sha256": verified.map(|_| sha256),
                "error": found.as_ref().err().map(|error| format!("{error:#}")),
            })
        );
        return found.and(said);
    }
    let Verified { claim: Claim { position, result }, steps, rests_on_no_pass } = found?;
    let (mover, rule, caveat) = (position.to_move(), position.rule(), caveat("proof", Some(rests_on_no_pass)));
    say!("verified {result} for {mover} in {position} under {rule}, {steps} steps{caveat}")
}

/// A sentence to follow a result, if its `subject` rests on X being out of moves.
pub fn caveat(subject: &str, rests_on_no_pass: Option<bool>) -> String {
    no_pass_caveat(rests_on_no_pass).map(|caveat| format!(". The {subject} {caveat}")).unwrap_or_default()
}
