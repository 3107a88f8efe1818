//! `inarow review`: judges every move of each game.

use std::io::Write;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use super::advice;
use super::input::{Input, Warner};
use super::shared::named;
use crate::control::StopSignal;
use crate::formats::{self, Record};
use crate::review::Review;
use crate::searcher::{MAX_THREADS, Searcher, Settings};
use crate::words::Named;

/// The JSON lists no more faulty games than this, so that memory does not grow with the file.
const MOST_ERRORS_LISTED: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReviewFormat {
    Text,
    Json,
    Sgf,
    Svg,
    Psq,
}

impl Named for ReviewFormat {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Text, "text", "a line for each move, and a board at each turning point"),
        (Self::Json, "json", "the same, for programs"),
        (Self::Sgf, "sgf", "the game with comments and variations"),
        (Self::Svg, "svg", "a picture of one game: the numbered board and the win-rate graph"),
        (Self::Psq, "psq", "the moves alone, for Piskvork"),
    ];
}

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help(Input::SEVERAL_GAMES)))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The effort for each position; boards of up to 25 cells are solved whatever it is
    #[arg(long, default_value_t = Review::DEFAULT_NODES, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Positions searched at the same time. With the same number, a review repeats exactly
    #[arg(long, default_value_t = 2, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    #[arg(long, value_parser = named::<ReviewFormat>(), ignore_case = true, default_value = "text")]
    format: ReviewFormat,
}

pub fn run(args: &Args) -> Result<()> {
    let mut reviewer =
        Reviewer { args, searcher: Searcher::new(Settings::default().with_threads(args.threads.into())) };
    let mut out = std::io::stdout();
    if args.format == ReviewFormat::Svg {
        return Ok(out.write_all(reviewer.render(1, args.input.one()?)?.as_bytes())?);
    }
    let is_json = args.format == ReviewFormat::Json;
    let (opening, between) = match args.format {
        ReviewFormat::Json => (format!("{{\"version\":{},\"games\":[\n", Review::JSON_VERSION), ",\n"),
        ReviewFormat::Text => (String::new(), "\n"),
        _ => (String::new(), ""),
    };
    let (mut written, mut faulty, mut errors, mut warner) = (0_u64, 0_u64, Vec::new(), Warner::default());
    for (number, record) in args.input.games()? {
        record.iter().for_each(|record| warner.warn(&format!("game {number}"), warnings(record, args.format)));
        match record.and_then(|record| reviewer.render(number, record)) {
            Ok(text) => {
                write!(out, "{}{text}", if written == 0 { &opening } else { between })?;
                out.flush()?;
                written += 1;
            }
            Err(error) => {
                eprintln!("error: game {number}: {error:#}");
                faulty += 1;
                errors.extend(
                    (errors.len() < MOST_ERRORS_LISTED)
                        .then(|| json!({"number": number, "error": format!("{error:#}")})),
                );
            }
        }
    }
    if is_json && written > 0 {
        writeln!(out, "\n],\"errors\":{}}}", json!(errors))?;
    }
    ensure!(written + faulty > 0, args.input.nothing_found());
    ensure!(faulty == 0, "left out {faulty} of {} games", written + faulty);
    Ok(())
}

fn warnings(Record { game, warnings, .. }: &Record, format: ReviewFormat) -> Vec<String> {
    let is_lossy = format == ReviewFormat::Psq && !formats::fits_psq(game);
    let loss = ".psq has no place for the input's comments, variations or other properties, so keep the original";
    warnings.iter().map(advice::warning).chain(is_lossy.then(|| loss.to_owned())).collect()
}

struct Reviewer<'a> {
    args: &'a Args,
    searcher: Searcher,
}

impl Reviewer<'_> {
    fn render(&mut self, number: usize, record: Record) -> Result<String> {
        if matches!(self.args.format, ReviewFormat::Sgf | ReviewFormat::Psq) {
            self.args.input.check_decoded(&record)?;
        }
        let reminder = advice::side_reminder(&record);
        Ok(match self.args.format {
            ReviewFormat::Text => self.review(number, record)?.text(number, reminder),
            ReviewFormat::Json => self.review(number, record)?.json(number),
            ReviewFormat::Sgf => formats::write_sgf(&self.review(number, record)?.annotated()),
            ReviewFormat::Svg => self.review(number, record)?.picture(reminder),
            ReviewFormat::Psq => formats::write_psq(&record.game)?,
        })
    }

    fn review(&mut self, number: usize, record: Record) -> Result<Review> {
        let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%")?;
        let bar = ProgressBar::new(1)
            .with_style(style)
            .with_message(format!("game {number}"))
            .with_finish(ProgressFinish::AndClear);
        let show = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        Ok(self.searcher.review(record, self.args.nodes, &StopSignal::default(), show)?)
    }
}
