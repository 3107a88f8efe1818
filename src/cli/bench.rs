//! `inarow bench`: prints the nodes and the speed of a fixed workload.

use anyhow::Result;

use super::shared::say;
use crate::engine::bench;

pub fn run() -> Result<()> {
    bench().try_for_each(|line| say!("{}", line?))
}
