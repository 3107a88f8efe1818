//! `inarow grade`: an engine against perfect play.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::progress::Spinner;
use super::shared::{named, say, stop_on_interrupt};
use crate::arena::{Client, Entrant, Trouble};
use crate::game::{Board, Cell, Game, History, Rule};
use crate::grade::Grading;
use crate::searcher::Searcher;

#[derive(clap::Args)]
pub struct Args {
    /// The engine, as in `match`. Keys: cmd (default: this program), args, dir, protocol=ugi|gomocup, depth, nodes,
    /// movetime (default: 100), tc, option.NAME
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., required = true)]
    engine: Vec<String>,
    #[arg(long, default_value = "3x3")]
    board: Board,
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true, default_value_t)]
    rule: Rule,
    /// Ask about a sample of so many proven positions [default: 200 above 12 cells, and otherwise every line]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Try every line, on a board of up to 16 cells
    #[arg(long, conflicts_with = "positions")]
    exhaustive: bool,
    /// Decides the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How long to wait for a handshake, or for a move beyond its own time
    #[arg(long, default_value_t = 30_000, value_name = "MS")]
    timeout: u32,
    /// For programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut entrants = [Entrant::parse(&args.engine, &[])?];
    Entrant::name_all(&mut entrants);
    let usual = Grading::new(args.board, args.rule);
    let sample = args.positions.or(usual.sample).filter(|_| !args.exhaustive);
    let (stop, spinner, start) = (&stop_on_interrupt()?, Spinner::new(&entrants[0].name), Instant::now());
    let (mut client, mut asked) = (Client::new(&entrants[0], stop), 0);
    let grade = Searcher::default().grade(Grading { sample, seed: args.seed, ..usual }, stop, |game| {
        asked += 1;
        spinner.tell(start.elapsed(), || format!("{asked} questions"));
        ask(&mut client, game, asked, Duration::from_millis(args.timeout.into()))
    });
    drop(spinner);
    match grade {
        Ok(grade) if args.json => say!("{}", grade.json()),
        Ok(grade) => say!("{}", grade.text().trim_end()),
        Err(error) => bail!("cannot grade {}: {error}", entrants[0].name),
    }
}

/// Each question is a new game with a new seed, so that an answer depends on no other, and chance shows.
fn ask(client: &mut Client, game: &Game, seed: u64, timeout: Duration) -> Result<Cell> {
    let moves: Vec<Cell> = game.moves().iter().filter_map(|played| played.action.cell()).collect();
    let (game, Entrant { tc, movetime, .. }) = (History::with_moves(game.start().clone(), &moves)?, client.entrant);
    let clock = tc.map(|clock| (clock.base, clock.increment));
    let patience = timeout + Duration::from_millis(movetime.or(tc.map(|clock| clock.base)).unwrap_or(0));
    let answer =
        client.start_game(&game, seed, timeout).and_then(|()| client.request_move(&game, [clock; 2], patience));
    match answer.map(|answer| answer.action.cell()) {
        Ok(Some(cell)) => Ok(cell),
        Ok(None) => bail!("it named no cell"),
        Err(Trouble::Forfeit(_, cause) | Trouble::Fatal(cause)) => bail!(cause),
        Err(Trouble::Interrupted) => bail!("interrupted"),
    }
}
