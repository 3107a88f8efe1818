//! `inarow verify`: checks a certificate.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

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
    let Verified { claim: Claim { position, result }, steps, rests_on_no_pass } = check(&args.file, args.memory)?;
    let (mover, rule, caveat) = (position.to_move(), position.rule(), caveat("proof", Some(rests_on_no_pass)));
    say!("verified {result} for {mover} in {position} under {rule}, {steps} steps{caveat}")
}

/// A sentence to follow a result, if its `subject` rests on X being out of moves.
pub fn caveat(subject: &str, rests_on_no_pass: Option<bool>) -> String {
    no_pass_caveat(rests_on_no_pass).map(|caveat| format!(". The {subject} {caveat}")).unwrap_or_default()
}

pub fn check(path: &Path, mebibytes: u64) -> Result<Verified> {
    let file = open_regular_file(path).with_context(|| format!("cannot read {}", path.display()))?;
    verify(file, mebibytes).map_err(|fault| anyhow!("{} is refused: {fault}", path.display()))
}
