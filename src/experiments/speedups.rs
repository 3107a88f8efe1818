//! What each of the usual speed-ups is worth, when they are added one at a time.

use anyhow::Result;

use super::charts::{self, DataPoint, Panel, Series};
use super::setup::{Apparatus, Files, Timed, empty};
use super::stepwise::{Speedup, Stepwise};
use crate::book::Database;
use crate::control::{Budget, Control, Counter};
use crate::game::Position;

/// The point is the whole cost of a solution, so it may take this many caps.
const CAPS: u32 = 45;

struct Measurement {
    step: &'static str,
    /// `None` if it was capped.
    value: Option<i8>,
    ms: f64,
    nodes: u64,
}

/// Each step, and last what the database cost to build.
fn measure(setup: &Apparatus, root: &Position) -> Result<Vec<Measurement>> {
    let counter = |budget| Counter::new(Control::new(&setup.stop), budget);
    let Timed { found: (database, nodes), ms } = setup.time(|| {
        let counter = &mut counter(Budget::UNLIMITED);
        Ok((Database::build(root.board(), root.rule(), counter)?, counter.nodes()))
    })?;
    let value = database.probe(root).map(|score| score.verdict() as i8);
    let building = Measurement { step: "building the database", value, ms, nodes };
    let solve = |(speedup, step)| {
        let Timed { found: (value, nodes), ms } = setup.time(|| {
            let counter = &mut counter(Budget { time: setup.cap * CAPS, ..Budget::UNLIMITED });
            let value = counter.with_stride(1024, |counter| Stepwise::new(root, speedup, &database, counter).value());
            Ok((value.ok(), counter.nodes()))
        })?;
        Ok(Measurement { step, value, ms, nodes })
    };
    Speedup::ALL.into_iter().map(solve).chain([Ok(building)]).collect()
}

pub fn one_at_a_time(setup: &Apparatus) -> Result<Files> {
    let mut csv = "board,step,value,ms,nodes,capped\n".to_owned();
    let mut panels = Vec::new();
    for board in ["3x3", "4x4", "4x4x3"] {
        let mut times = Panel::new(format!("{board}: time to solve the empty board"), "milliseconds");
        let mut counts = Panel::new(format!("{board}: nodes to solve the empty board"), "nodes");
        for (index, Measurement { step, value, ms, nodes }) in measure(setup, &empty(board)?)?.into_iter().enumerate() {
            let (is_capped, value) = (value.is_none(), value.map(|value| value.to_string()).unwrap_or_default());
            csv += &format!("{board},{step},{value},{ms:.4},{nodes},{is_capped}\n");
            let label = if (1..Speedup::ALL.len()).contains(&index) { format!("+ {step}") } else { step.to_owned() };
            let bar = |value| Series { label: label.clone(), points: vec![DataPoint { value, is_capped }] };
            times.series.push(bar(ms));
            counts.series.push(bar(nodes as f64));
        }
        panels.extend([times, counts]);
    }
    Ok(vec![csv, charts::bars(&panels)?])
}
