//! `inarow verify`: checks a certificate.

use std::path::PathBuf;

use anyhow::{Context, Result};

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
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    let file = open_regular_file(&args.file).with_context(|| format!("cannot read {name}"))?;
    let Verified { claim: Claim { position, result }, steps, rests_on_no_pass } =
        verify(file, args.memory).with_context(|| format!("{name} is refused"))?;
    let (mover, rule, caveat) = (position.to_move(), position.rule(), caveat("proof", Some(rests_on_no_pass)));
    say!("verified {result} for {mover} in {position} under {rule}, {steps} steps{caveat}")
}

/// A sentence to follow a result, if its `subject` rests on X being out of moves.
pub fn caveat(subject: &str, rests_on_no_pass: Option<bool>) -> String {
    no_pass_caveat(rests_on_no_pass).map(|caveat| format!(". The {subject} {caveat}")).unwrap_or_default()
}
