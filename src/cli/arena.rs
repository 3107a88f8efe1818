//! `inarow match`: engine against engine.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::report::Presentation;
use super::shared::{self, named};
use crate::arena::{
    Adjudication, Agreement, ArenaLine, Body, Entrant, GameRecord, Header, MOST_ENGINES, OpeningSource, Pairing,
    Resumption, Schedule, Shard, Standings, Tolerances, Tournament,
};
use crate::game::{Board, OpeningRule, Player, Position, Rule};
use crate::storage::{Destination, Journal};
use crate::words::printable;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Settings for every engine, which its own override
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    #[arg(long, default_value = "3x3")]
    board: Board,
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true, default_value_t)]
    rule: Rule,
    /// An opening rule, under which the engines make the openings and choose their colours
    #[arg(long, value_parser = named::<OpeningRule>(), ignore_case = true, default_value_t, value_name = "RULE")]
    opening: OpeningRule,
    /// Games between each two engines that meet
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Time for each move, for engines with no limit of their own [default: 100]
    #[arg(long, value_name = "MS")]
    movetime: Option<String>,
    /// A clock in seconds, such as 10+0.1, for engines with no limit of their own
    #[arg(long, value_name = "BASE+INCREMENT")]
    tc: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Pairing,
    /// A file of game records, grids, or one position, move list or list of offsets to a line; - is stdin
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Moves to play on from each opening, or from the empty board
    #[arg(long, value_name = "CELL", num_args = 1.., conflicts_with = "balanced")]
    moves: Vec<String>,
    /// Generate balanced openings
    #[arg(long, conflicts_with = "openings")]
    balanced: bool,
    /// Use the file's openings in random order
    #[arg(long)]
    shuffle: bool,
    /// Turn or mirror each opening at random
    #[arg(long)]
    symmetry: bool,
    /// Call a game drawn once the engines have made N moves between them
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    draw_after: Option<u32>,
    /// Call a game drawn when both engines' scores stay within SCORE of 0 for MOVES moves each, from move FROM on
    #[arg(long, value_name = "SCORE,MOVES[,FROM]")]
    draw: Option<Agreement>,
    /// Call a game lost when both engines see one side SCORE behind for MOVES moves each, from move FROM on
    #[arg(long, value_name = "SCORE,MOVES[,FROM]")]
    resign: Option<Agreement>,
    /// Games played at the same time
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Decides the openings and the engines' random choices [default: a fresh one; 1 with --shard]
    #[arg(long)]
    seed: Option<u64>,
    /// Append each finished game to this file, as JSON Lines
    #[arg(long, visible_alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from the games in the output file
    #[arg(long, requires = "out")]
    resume: bool,
    /// Replace the output file if it exists
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Play only part I of N; `inarow report` merges the files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How far past its time an engine may go before it loses
    #[arg(long, default_value_t = 200, value_name = "MS")]
    margin: u32,
    /// How long to wait for a handshake, or for a move with no time limit
    #[arg(long, default_value_t = 30_000, value_name = "MS")]
    timeout: u32,
    #[command(flatten)]
    presentation: Presentation,
}

/// The words of each `--engine`, kept apart, which the derive macro cannot do.
struct Engines(Vec<Vec<String>>);

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(
            matches
                .get_occurrences::<String>("engine")
                .into_iter()
                .flatten()
                .map(|words| words.cloned().collect())
                .collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let help = "An engine; give two or more. Keys: cmd (default: this program), args, dir, name, protocol=ugi|gomocup, \
                    depth, nodes, movetime, tc, ponder=true, option.NAME";
        command.arg(
            Arg::new("engine")
                .long("engine")
                .value_name("KEY=VALUE")
                .num_args(0..)
                .action(ArgAction::Append)
                .help(help),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl Args {
    fn entrants(&self) -> Result<Vec<Entrant>> {
        ensure!(self.engines.0.len() >= 2, "a match needs two engines: expected --engine at least twice");
        ensure!(self.engines.0.len() <= MOST_ENGINES, "a match has at most {MOST_ENGINES} engines");
        ensure!(
            self.presentation.sprt.is_none() || self.engines.0.len() == 2,
            "--sprt compares two engines: expected --engine exactly twice"
        );
        let usual = [("movetime", &self.movetime), ("tc", &self.tc)];
        let usual: Vec<String> =
            usual.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?))).collect();
        let parse = |own: &Vec<String>| Entrant::parse(self.each.iter().chain(own), &usual);
        let mut entrants = self.engines.0.iter().map(parse).collect::<Result<Vec<_>>>()?;
        Entrant::name_all(&mut entrants);
        Ok(entrants)
    }

    fn openings(&self, empty: &Position) -> Result<OpeningSource> {
        let moves = self.moves.join(" ");
        ensure!(
            self.opening == OpeningRule::None || moves.is_empty() && self.openings.is_none() && !self.balanced,
            "under --opening {} the engines make the openings: expected no --openings, --moves or --balanced",
            self.opening
        );
        let listing = |lines| OpeningSource::listing(lines, &moves, empty);
        let Some(path) = &self.openings else {
            ensure!(!self.shuffle, "--shuffle orders the lines of a file: expected --openings FILE");
            if !moves.is_empty() {
                return listing(vec![empty.to_string()]);
            }
            ensure!(!self.symmetry || self.balanced, "--symmetry turns openings: expected --openings or --balanced");
            return Ok(if self.balanced { OpeningSource::Balanced } else { OpeningSource::Empty });
        };
        listing(super::input::openings(path, empty)?)
    }

    fn header(&self) -> Result<(Header, OpeningSource)> {
        let Self { board, rule, opening, format, shuffle, symmetry, draw_after, draw, resign, .. } = *self;
        let empty = Position::empty(board, rule);
        empty.check_playable()?;
        opening.check_board(board)?;
        let (engines, source) = (self.entrants()?, self.openings(&empty)?);
        // Small enough for programs that read JSON numbers as doubles.
        let seed = self.seed.or(self.shard.map(|_| 1)).unwrap_or_else(|| rand::random::<u32>().into());
        let (openings, adjudication) = (source.describe(&empty), Adjudication { draw_after, draw, resign });
        let tolerances = Some(self.tolerances());
        let mut header = Header {
            board,
            rule,
            opening,
            format,
            seed,
            openings,
            shuffle,
            symmetry,
            adjudication,
            tolerances,
            checksums: None,
            engines,
        };
        header.checksums = self.out.is_some().then(|| header.take_checksums());
        Ok((header, source))
    }

    fn tolerances(&self) -> Tolerances {
        Tolerances { margin: self.margin, timeout: self.timeout }
    }

    /// Opens the output file. A match that is resumed without `--seed` takes the file's.
    fn resume(&self, header: &mut Header) -> Result<(Option<Journal<ArenaLine>>, Resumption)> {
        let mut earlier = Resumption::default();
        let Some(path) = &self.out else { return Ok((None, earlier)) };
        let file = Destination::new(path, self.force, header.files().iter().chain(&self.openings))?;
        let recall = |entry: ArenaLine| {
            if let Body::Match(stored) = &entry.body {
                header.seed = self.seed.unwrap_or(stored.seed);
            }
            earlier.enter(&entry, header)
        };
        Ok((Some(Journal::open(file, self.resume, recall)?), earlier))
    }
}

/// The output file, if there is one. Its header waits for the first game, so that a wrong call leaves no file.
struct MatchFile<'a> {
    journal: Option<Journal<ArenaLine>>,
    header: &'a Header,
    has_header: bool,
}

impl MatchFile<'_> {
    fn write(&mut self, game: Option<GameRecord>) -> Result<()> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let header = (!std::mem::replace(&mut self.has_header, true)).then(|| {
            // A file that has changed already is one that an engine writes, such as its log.
            let (mut header, now) = (self.header.clone(), self.header.take_checksums());
            header.checksums.iter_mut().for_each(|sums| sums.retain(|name, sum| now.get(name) == Some(sum)));
            Body::Match(header)
        });
        let mut bodies = header.into_iter().chain(game.map(Body::Game));
        Ok(bodies.try_for_each(|body| journal.append(&ArenaLine { version: self.header.version(), body }))?)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (mut header, openings) = args.header()?;
    let (journal, Resumption { merge, owed }) = args.resume(&mut header)?;
    let mut recorder = MatchFile { journal, header: &header, has_header: merge.opened.is_some() };
    let mut standings = merge.opened.map_or_else(|| Standings::new(&header), |(_, standings)| standings);
    let schedule = Schedule {
        pairings: args.format.pairings(header.engines.len()),
        games_each: args.games.into(),
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let bar = shared::progress_bar(schedule.games(), merge.indices.len() as u64);
    let (stop, sprt) = (&shared::stop_on_interrupt()?, args.presentation.sprt.as_ref());
    let tournament = Tournament {
        header: &header,
        schedule,
        openings: &openings,
        tolerances: args.tolerances(),
        done: &merge.indices,
        owed: &owed,
        stop,
    };
    let is_settled = sprt.is_some_and(|sprt| standings.is_decided(sprt));
    let (mut is_decided, mut shown) = (is_settled, HashSet::new());
    let record = |game: GameRecord| {
        // Games that end after the test has are left out, or its verdict could change under it.
        if is_decided {
            return Ok(());
        }
        standings.add(&game)?;
        if game.reason.is_forfeit() {
            let loser = printable(if game.winner == Some(Player::O) { &game.x } else { &game.o });
            let notice = format!("{loser} forfeits game {} ({}): {}", game.index + 1, game.reason.name(), game.detail);
            // An engine tends to fail in one way again and again.
            match shown.insert((loser, game.reason.name())) {
                true => bar.suspend(|| eprintln!("warning: {notice}")),
                false => log::warn!("{notice}"),
            }
        }
        recorder.write(Some(game))?;
        bar.inc(1);
        if !bar.is_hidden() {
            bar.set_message(standings.headline());
        }
        is_decided = sprt.is_some_and(|sprt| standings.is_decided(sprt));
        is_decided.then(|| stop.raise());
        Ok(())
    };
    let outcome = if is_settled { Ok(()) } else { tournament.run(args.concurrency.into(), record) };
    bar.finish_and_clear();
    // A sound call leaves a file to resume or merge, even with no game in it.
    let outcome = outcome.and_then(|()| recorder.write(None));
    outcome?;
    recorder.journal.as_mut().map_or(Ok(()), Journal::settle)?;
    args.presentation.print(&standings)?;
    if stop.is_raised() && !is_decided {
        let hint = if args.out.is_some() { "; add --resume to go on" } else { "" };
        bail!("interrupted after {} games{hint}", standings.games());
    }
    if sprt.is_some() && !is_decided && args.shard.is_none() {
        let hint = if args.out.is_some() { " and add --resume" } else { "; with --out, a match can be resumed" };
        eprintln!("warning: the test is undecided, as the match ends at --games {}: raise that{hint}", args.games);
    }
    Ok(())
}
