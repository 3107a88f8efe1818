//! `inarow convert`: any record to any other, with no search.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::advice;
use super::input::{Input, Warner};
use super::shared::named;
use crate::formats::{Converter, RecordFormat};
use crate::storage::Destination;

#[derive(clap::Args)]
#[command(mut_arg("source", |source| source.value_name("FILE").help("Files of games, in any format; - is stdin")))]
#[command(mut_arg("game", |game| game.help(Input::SEVERAL_GAMES)))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_parser = named::<RecordFormat>(), ignore_case = true)]
    format: RecordFormat,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace it if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (inputs, is_binary) = (args.input.each_file(), matches!(args.format, RecordFormat::Lib | RecordFormat::Pos));
    let (written, faulty) = match &args.out {
        Some(path) => {
            let file = Destination::new(path, args.force, inputs.iter().map(Input::path))?.checked()?;
            file.write(|output| convert(args, &inputs, output))
                .with_context(|| format!("{} was not written", path.display()))?
        }
        None => {
            ensure!(!(is_binary && std::io::stdout().is_terminal()), "this format is not text: add --out FILE");
            let mut output = std::io::BufWriter::new(std::io::stdout());
            convert(args, &inputs, &mut output).and_then(|counts| Ok(output.flush().map(|()| counts)?))?
        }
    };
    ensure!(faulty == 0, "left out {faulty} of {} games", written + faulty);
    Ok(())
}

/// Returns how many games were written, and how many were not.
fn convert(args: &Args, inputs: &[Input], output: &mut dyn Write) -> Result<(u64, u64)> {
    let mut converter = Converter::new(args.format, args.input.encoding.unwrap_or_default());
    let (has_text, mut written, mut faulty) = (!matches!(args.format, RecordFormat::Pos | RecordFormat::Moves), 0, 0);
    for input in inputs {
        let file = if inputs.len() > 1 { format!("{}: ", input.path().display()) } else { String::new() };
        let (before, mut warner) = (written + faulty, Warner::default());
        for (number, record) in input.games()? {
            ensure!(args.format != RecordFormat::Pos || written == 0, ".pos holds one game: pick it, as in --game 1");
            let added = record.and_then(|record| {
                has_text
                    .then(|| input.check_decoded(&record).with_context(|| input.path().display().to_string()))
                    .transpose()?;
                warner.warn(&format!("{file}game {number}"), record.warnings.iter().map(advice::warning).collect());
                Ok(converter.add(&record.game)?)
            });
            *(if added.is_ok() { &mut written } else { &mut faulty }) += 1;
            added.unwrap_or_else(|error| eprintln!("error: game {number}: {error:#}"));
            if args.format != RecordFormat::Pos {
                output.write_all(&converter.take())?;
            }
        }
        ensure!(written + faulty > before, "{file}{}", input.nothing_found());
    }
    ensure!(written > 0, "no game could be converted");
    let (rest, left_out) = converter.finish()?;
    output.write_all(&rest)?;
    left_out.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok((written, faulty))
}
