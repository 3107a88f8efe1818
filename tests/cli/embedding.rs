//! The library as another crate sees it, and the Python program in the page on embedding.

use std::time::Duration;

use inarow::explain::{Film, Format, Request};
use inarow::{
    Action, Board, Book, Cell, Game, Limits, Method, Position, Rule, SearchError, Searcher, Session, Settings,
    StopSignal, Textbook, Verdict, with_pauses, write_sgf,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn any_cell() -> impl Strategy<Value = Cell> {
    prop_oneof![9 => "[a-e][1-5]", 1 => "[a-z](26|[1-9])"].prop_map(|text| text.parse().unwrap())
}

fn any_limits() -> impl Strategy<Value = Limits> {
    let times = prop::sample::select(vec![Duration::ZERO, Duration::from_secs(1), Duration::MAX]);
    let depths = prop::sample::select(vec![0, 1, 3, usize::MAX]);
    (0..300_u64, depths, times.clone(), times, prop::collection::vec(any_cell(), 0..3)).prop_map(
        |(nodes, depth, turn, clock, moves)| {
            Limits::default()
                .with_nodes(nodes)
                .with_depth(depth)
                .with_move_time(turn)
                .with_clock(clock, clock)
                .with_moves(moves)
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_call_panics_and_every_answer_can_be_played(
        (rows, columns, k) in (0..8_usize, 0..8_usize, 1..8_usize),
        rule in prop::sample::select(vec!["freestyle", "standard", "renju", "caro", "caro-exact"]),
        cells in prop::collection::vec(any_cell(), 0..40),
        limits in any_limits(),
        number in prop::sample::select(vec![0, 2, usize::MAX]),
    ) {
        let Ok(board) = Board::new(rows, columns, Some(k)) else { return Ok(()) };
        let mut position = Position::empty(board, rule.parse::<Rule>().unwrap());
        for cell in cells {
            let (before, is_foul) = (position.clone(), position.is_foul(cell));
            prop_assert!(position.play(cell).is_ok() || position == before);
            prop_assert!(!is_foul || before.stone(cell).is_none());
        }
        prop_assert_eq!(position.diagram().lines().count(), rows + 1);
        let settings = Settings::default().with_hash(number.min(2)).with_multi_pv(number).with_level(number as u8);
        let (mut searcher, stop) = (Searcher::new(settings.with_threads(number.min(2))), StopSignal::default());
        searcher.reseed(1);
        let textbook = Textbook::new(Method::Alphabeta).with_depth(number.min(2));
        for answer in [
            searcher.search(&position, &limits, &stop, |_| {}).map(|found| found.best_move()),
            searcher.solve(&position, &limits, &stop, |_| {}).map(|solution| solution.best_move),
            textbook.run(&position, &stop, |_| {}).map(|found| found.unwrap().best_move()),
        ] {
            match answer {
                Ok(cell) => prop_assert!(position.clone().play(cell).is_ok()),
                Err(error) => prop_assert!(error != SearchError::GameOver || position.outcome().is_some()),
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_game_is_reviewed_and_explained_or_refused(
        board in prop::sample::select(vec!["1x2", "3x3", "3x4x3", "6x6x4", "7x7"]),
        rule in prop::sample::select(vec![Rule::Freestyle, Rule::Renju, Rule::Caro]),
        cells in prop::collection::vec(prop::option::weighted(0.9, any_cell()), 0..12),
        number in prop::sample::select(vec![0, 2, usize::MAX]),
        level in 0..8_u8,
    ) {
        let mut game = Game::new(Position::empty(board.parse().unwrap(), rule));
        cells.into_iter().for_each(|cell| drop(game.play(cell.map_or(Action::Pass, Action::Stone))));
        let mut request = Request::new(game.end().clone());
        (request.depth, request.plies, request.max_nodes, request.blank) = (Some(number), Some(number), 300, level == 0);
        prop_assert_eq!(Film::new(&request).is_ok(), request.write(Format::Json, &mut Vec::new()).is_ok());

        let mut searcher = Searcher::new(Settings::default().with_hash(1).with_level(level).with_multi_pv(number));
        searcher.reseed(1);
        match searcher.review(game.clone(), number.min(50) as u64, &StopSignal::default(), |_, _| {}) {
            Ok(review) => {
                prop_assert_eq!(review.moves().len(), game.moves().len());
                review.moves().iter().for_each(|judged| drop(judged.advice()));
                let texts = [review.text(1, None), review.json(1), review.picture(None), write_sgf(&review.annotated())];
                prop_assert!(texts.iter().all(|text| !text.contains(" --")));
            }
            Err(_) => prop_assert!(rule == Rule::Renju && game.start().board().k() != 5),
        }
    }
}

#[test]
fn a_node_of_a_larger_game_counts_as_the_root() {
    let mut game = Game::new(Position::parse_start("3x3", Rule::Freestyle).unwrap());
    let (centre, empty) = (Action::Stone("b2".parse().unwrap()), game.clone());
    let foreign = game.clone().play(centre).unwrap();
    game.cut(foreign);
    assert!(game == empty && game.parent(foreign).is_none() && game.position(foreign) == *game.start());
    game.add(foreign, centre).unwrap();
    assert_eq!(game.moves().len(), 1);
}

#[test]
fn a_book_is_looked_up_and_played_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("3x3.book");
    crate::harness::output(&format!("book build 3x3 --all --out {}", path.display()), "");
    let book = Book::read(std::fs::File::open(path).unwrap()).unwrap();
    let [small, large] = ["x../.../..o x", "4x4"].map(|text| Position::parse_start(text, Rule::Freestyle).unwrap());
    assert!(book.moves(&small)[0].verdict == Some(Verdict::Win) && book.moves(&large).is_empty());
    let mut searcher = Searcher::new(Settings::default().with_book(book));
    let found = searcher.search(&small, &Limits::default(), &StopSignal::default(), |_| {}).unwrap();
    assert_eq!((found.verdict, found.nodes), (Some(Verdict::Win), 0));
}

#[test]
fn a_search_on_the_one_thread_hears_stop_in_a_pause_and_no_other_session_takes_its_reports() {
    thread_local!(static SESSION: std::cell::RefCell<Session> = Default::default());
    let mut other = Session::new();
    other.receive("go");
    SESSION.with_borrow_mut(|session| session.receive("setoption name Board value 15x15\nmove h8 h9\ngo infinite"));
    other.take_job().unwrap().run(&mut |report| SESSION.with_borrow_mut(|session| session.digest(report)));
    assert_eq!(SESSION.with_borrow_mut(Session::take_reply), "");
    let job = SESSION.with_borrow_mut(Session::take_job).unwrap();
    with_pauses(
        |_| SESSION.with_borrow_mut(|session| session.receive("stop")),
        || job.run(&mut |report| SESSION.with_borrow_mut(|session| session.digest(report))),
    );
    assert!(SESSION.with_borrow_mut(Session::take_reply).contains("bestmove "));
    assert_eq!(SESSION.with_borrow(Session::game).moves().len(), 2);
}

#[test]
fn a_session_can_be_stopped_from_its_callback_and_reads_no_file() {
    let (mut session, stop, mut lines) = (Session::new(), StopSignal::default(), Vec::new());
    session.send(
        "setoption name Weights value Cargo.toml\nsetoption name Board value 15x15\nmove h8\ngo infinite",
        &stop,
        |line| {
            lines.push(line.to_owned());
            line.starts_with("info depth 5").then(|| stop.raise());
        },
    );
    assert!(lines[0].contains("no access to files") && lines.last().unwrap().starts_with("bestmove "), "{lines:?}");
    session.send("quit\nisready", &stop, |line| panic!("{line}"));
    assert!(session.has_ended());
}

#[test]
fn a_session_speaks_gomocup_and_is_not_held_up_by_pondering() {
    let mut lines = Vec::new();
    let commands = "START 15\nINFO pondering 1\nINFO timeout_turn 10\nBEGIN\nABOUT";
    Session::new().send(commands, &StopSignal::default(), |line| lines.push(line.to_owned()));
    lines.retain(|line| !line.starts_with("MESSAGE"));
    assert!(lines.len() == 3 && lines[1] == "7,7", "{lines:?}");
}

#[test]
fn the_python_example_plays_a_draw() {
    let page = std::fs::read_to_string(format!("{}/docs/embedding.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let program = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let program = program.replace("\"inarow\"", &format!("{:?}", crate::harness::INAROW));
    match std::process::Command::new("python3").args(["-c", &program]).output() {
        // The tests need nothing but Rust; CI has Python too.
        Err(error) if std::env::var_os("CI").is_none() => eprintln!("not run, for want of python3: {error}"),
        done => assert_eq!(String::from_utf8_lossy(&done.unwrap().stdout).trim_end(), "draw"),
    }
}
