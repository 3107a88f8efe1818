//! Opening rules: in the library, over both dialects, in the arena and in `play`.

use std::collections::{BTreeSet, HashSet};

use inarow::{Action, Cell, Game, Named, Opening, OpeningRule, Player, Rule, Seat, actions, records, write_sgf};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::harness::{Engine, data, failure, field, json, output, pv, replies, scratch};

fn rules() -> impl Iterator<Item = OpeningRule> {
    OpeningRule::VALUES[1..].iter().map(|&(rule, ..)| rule)
}

fn set_up(rule: &str) -> String {
    let lines = rule.parse::<OpeningRule>().unwrap().usual_rule();
    format!("setoption name Opening value {rule};setoption name Board value 15x15;setoption name Rule value {lines}")
}

fn engine(rule: &str, moves: &str) -> Engine {
    Engine::start(&format!("{};setoption name Hash value 2;position startpos moves {moves}", set_up(rule)))
}

fn empty(rule: OpeningRule) -> Opening {
    Opening::new(rule, "15x15".parse().unwrap(), rule.usual_rule()).unwrap()
}

#[test]
fn each_rule_asks_the_right_player_and_allows_the_right_number_of_actions() {
    for (rule, line, asked) in [
        ("swap1", "a1 swap", "1:225 2:2"),
        ("swap2", "a1 b5 c9 add d1 e7 swap", "1:225 1:224 1:223 2:3 2:222 2:221 1:2"),
        ("pro", "h8 a1 h11", "1:1 2:224 1:199"),
        ("long-pro", "h8 h9 h12", "1:1 2:224 1:176"),
        ("rif", "h8 h9 j10 swap a1 b2 c3 c3", "1:1 1:8 1:23 2:2 1:222 2:221 2:220 1:2"),
        ("yamaguchi", "h8 h9 j10 offer1 keep a1 b2 b2", "1:1 1:8 1:23 1:12 2:2 2:222 1:221 2:1"),
        ("soosyrv-8", "h8 h9 j10 swap a1 offer2 swap b2 c3 b2", "1:1 1:8 1:23 2:2 1:222 1:8 2:2 1:221 1:220 2:2"),
        ("taraguchi-10", "h8 swap h9 keep j10 swap e5 keep d4 keep", "1:1 2:2 1:8 2:2 2:23 1:2 2:46 1:3 1:77 2:2"),
    ] {
        let mut opening = empty(rule.parse().unwrap());
        let ask = |action| {
            let said =
                format!("{}:{}", if opening.actor() == Seat::First { 1 } else { 2 }, opening.legal_actions().len());
            opening.play(action).map(|()| said).unwrap()
        };
        assert_eq!(actions(line).unwrap().into_iter().map(ask).collect::<Vec<_>>().join(" "), asked, "{rule}");
        assert!(opening.is_over() && opening.prompt().is_none(), "{rule}");
    }
}

/// The five stones with their colours, under each turn and mirror, and pushed into the corner.
fn shapes(four: &[Cell], fifth: Cell) -> Vec<BTreeSet<(usize, i32, i32)>> {
    let shape = |turn: u8| {
        let place = |cell: &Cell| {
            let (x, y) = (cell.column() as i32, cell.row() as i32);
            let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
            (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y })
        };
        let places: Vec<_> = four.iter().chain([&fifth]).map(place).collect();
        let (left, low) = places.iter().fold((99, 99), |(left, low), &(x, y)| (x.min(left), y.min(low)));
        [0, 1, 0, 1, 2].into_iter().zip(places).map(|(kind, (x, y))| (kind, x - left, y - low)).collect()
    };
    (0..8).map(shape).collect()
}

#[test]
fn random_openings_agree_with_plain_symmetry_and_survive_a_file() {
    let (rng, mut symmetric) = (&mut ChaCha8Rng::seed_from_u64(30), 0);
    for rule in rules().flat_map(|rule| [rule; 12]) {
        let (mut opening, mut game) = (empty(rule), Game::from(&empty(rule)));
        while let Some(prompt) = opening.prompt() {
            let legal = opening.legal_actions();
            if prompt.starts_with("offer") {
                let offered: HashSet<_> =
                    opening.offers().iter().flat_map(|&cell| shapes(opening.stones(), cell)).collect();
                let position = opening.position();
                let plain =
                    position.legal_moves().filter(|&cell| !offered.contains(&shapes(opening.stones(), cell)[0]));
                assert_eq!(legal, plain.map(Action::Stone).collect::<Vec<_>>(), "{:?}", opening.actions());
                symmetric += usize::from(legal.len() + opening.offers().len() < 221);
            }
            for action in actions("a1 h8 h9 j10 z26 swap keep add offer0 offer2 offer10 pass").unwrap() {
                assert_eq!(opening.clone().play(action).is_ok(), legal.contains(&action), "{action} {prompt}");
            }
            // Stones that are close together are often symmetric.
            let is_near = |action: &Action| {
                action.cell().is_some_and(|cell| cell.row().abs_diff(7).max(cell.column().abs_diff(7)) < 2)
            };
            let near: Vec<Action> = legal.iter().copied().filter(is_near).collect();
            let action = *near.choose(rng).or(legal.choose(rng)).unwrap();
            opening.play(action).and(game.act(action)).unwrap();
            let read = records(write_sgf(&game).as_bytes(), Default::default()).unwrap().next().unwrap().unwrap().game;
            assert_eq!((read.opening().as_ref(), read.end()), (Some(&opening), &opening.position()));
        }
        for count in (0..opening.actions().len()).rev() {
            game.truncate(count);
            assert_eq!((game.opening(), game.end()), (Some(opening.at(count)), &opening.at(count).position()));
        }
    }
    assert!(symmetric > 10, "{symmetric}");
}

#[test]
fn a_rule_that_fits_a_board_always_has_an_action_there() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for board in ["1x2", "3x3", "1x5x5", "4x4", "1x6x4", "5x5", "7x7x3", "9x9x3", "9x9x4", "9x25x7", "20x20"] {
        for mut opening in rules().flat_map(|rule| Opening::new(rule, board.parse().unwrap(), Rule::Freestyle)) {
            while !opening.is_over() {
                let mut searcher = inarow::Searcher::new(inarow::Settings::default().with_hash(1));
                let limits = inarow::Limits::default().with_nodes(*[0, 1, 300].choose(rng).unwrap());
                let decision = searcher.decide(&opening, &limits, &Default::default(), |_| {}).unwrap();
                let mut game = Game::from(&opening);
                decision.line().iter().for_each(|&action| game.act(action).unwrap());
                opening.play(*opening.legal_actions().choose(rng).unwrap()).unwrap();
            }
            assert_eq!(opening.position().outcome(), None);
        }
    }
}

#[test]
fn a_wrong_action_says_what_was_expected_and_changes_nothing() {
    for (rule, command, error) in [
        (
            "rif",
            "move h8 h10",
            "h10 is not allowed here under rif: expected player 1 to place stone 2, an o, in the central 3x3",
        ),
        ("rif", "move h8 h9 h10 keep h7 g8 i8", "i8 is symmetric to the offer g8: expected player 1 to offer"),
        ("rif", "move h8 h9 h10 keep h7 g8 g9 g7", "expected player 2 to choose x's fifth move from the offers: g8 g9"),
        ("soosyrv-8", "move h8 h9 h10 keep h7 offer9", "offer1 to offer8"),
        ("swap1", "move h8 h9", "swap to take x, or keep to stay o"),
        ("swap1", "move h8 keep swap", "no opening is under way"),
        ("swap1", "move h8 swop", "an opening rule also takes swap"),
        ("swap1", "position fen 15 15 5 15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 o moves swap", "no opening"),
    ] {
        let said = replies(format!("{};{command};undo", set_up(rule)).replace(';', "\n"));
        assert!(said.len() == 2 && said[0].contains(error) && said[1].contains("the 0 moves"), "{said:?}");
    }
}

#[test]
fn a_rule_that_does_not_fit_is_an_error_once_it_is_used() {
    let said =
        replies("setoption name Opening value pro\nposition startpos\nmove b2\ngo\nposition fen xx./oo./... x\ngo\n");
    assert!(said[..3].iter().all(|line| line.contains("pro does not fit the 3x3x3 board")), "{said:?}");
    assert_eq!(said[3..], ["bestmove none", "bestmove c3"]);
    assert!(failure("match --opening rif --board 20x20 --engine --engine").contains("odd"));
}

#[test]
fn turns_clocks_values_and_results_are_those_of_the_players() {
    let mut engine = engine("swap1", "h8 swap a1 h9 a3 h10 a5 h11");
    assert_eq!([engine.query("p1colour"), engine.query("p1turn")], ["o", "true"]);
    engine.send("debug on;go p1time 0 p2time 99999999;debug off");
    assert!(engine.until("bestmove")[0].ends_with("at most 0"));
    engine.send("move a7 h12;setoption name Rule value standard");
    assert_eq!(engine.query("result"), "p2win");
    engine.send("undo 9");
    assert_eq!([engine.query("p1colour"), engine.query("p1turn"), engine.query("legal")], ["x", "false", "swap keep"]);
    let value = |(info, _): (String, String)| field(&info, "value").unwrap().parse::<i32>().unwrap();
    assert!(value(engine.go("nodes 500")) > 100 && value(engine.go("nodes 500 searchmoves keep")) < -100);
    engine.send("go perft 2");
    assert_eq!(engine.until("bestmove")[0], "info depth 2 nodes 448");
}

#[test]
fn every_go_in_an_opening_gets_one_legal_action() {
    let limits = [
        "nodes 1",
        "movetime 0",
        "p1time -5 p2time -5",
        "infinite;stop",
        "ponder nodes 200;ponderhit",
        "solve nodes 99",
    ];
    let mut limits = limits.into_iter().cycle();
    for rule in rules() {
        let mut engine = engine(rule.name(), "");
        for _ in 0..14 {
            // Moves this hasty can lose soon after the opening.
            if engine.query("gameover") == "true" {
                break;
            }
            let legal = engine.query("legal");
            let last = legal.rsplit(' ').next().unwrap();
            assert_eq!(engine.go(&format!("nodes 50 searchmoves {last}")).1, last);
            let (info, action) = engine.go(limits.next().unwrap());
            assert!(legal.split(' ').any(|each| each == action) && pv(&info).starts_with(&action), "{rule}: {info}");
            engine.send(&format!("move {action}"));
        }
    }
}

#[test]
fn known_openings_are_judged_rightly() {
    for (rule, moves, limits, action) in [
        // Kagetsu is won for X, and Suisei for O.
        ("rif", "h8 h9 i9", "nodes 20000", "swap"),
        ("rif", "h8 i9 f6", "nodes 20000", "keep"),
        ("rif", "h8 h9 i9 keep g7 i8 a1", "movetime 0", "a1"),
        ("swap1", "a1", "depth 2", "keep"),
        ("swap2", "h8 a1 i8", "movetime 0", "swap"),
        ("swap2", "a1 h8 o15 add h9 a15", "movetime 0", "swap"),
        ("taraguchi-10", "h8 keep h9 keep i9 keep e5", "nodes 5000", "offer10"),
        ("soosyrv-8", "h8 h9 i9 keep a1", "nodes 5000", "offer8"),
    ] {
        assert_eq!(engine(rule, moves).go(limits).1, action, "{rule}: {moves}");
    }
}

#[test]
fn offers_are_decided_once_and_openings_vary_with_the_seed() {
    let mut engine = engine("soosyrv-8", "h8 h9 h10 keep h7 offer4 keep");
    let (info, _) = engine.go("nodes 3000");
    let offers: Vec<&str> = pv(&info).split(' ').take(4).collect();
    for pair in offers.windows(2) {
        engine.send(&format!("move {}", pair[0]));
        let (info, action) = engine.go("nodes 100000000");
        assert_eq!((field(&info, "nodes"), action.as_str()), (Some("0"), pair[1]));
    }
    let mut opening = |seed: u64| {
        engine.send(&format!("setoption name Opening value swap2;setoption name Seed value {seed}"));
        pv(&engine.go("nodes 2000").0).to_owned()
    };
    let lines = [1, 2, 3, 1].map(&mut opening);
    assert!(lines[0] == lines[3] && lines.iter().collect::<HashSet<_>>().len() == 3, "{lines:?}");
}

#[test]
fn yixin_board_gets_each_step_of_its_openings() {
    let answers = |commands: &str| {
        let text = output(
            "--set Seed=1",
            format!("yxshowinfo;INFO rule 2;INFO max_node 2000;START 15;{commands};").replace(';', "\n"),
        );
        let lines = text.lines().filter(|line| !line.contains("depth")).skip(3);
        // A point is written as a dot.
        let word = |word: &str| if word.parse::<u8>().is_ok() { ".".to_owned() } else { word.to_owned() };
        lines
            .map(|line| line.trim_start_matches("MESSAGE ").split(' ').map(word).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join(";")
    };
    let four = "7,7;6,7;5,7;0,7";
    for (commands, expected) in [
        ("yxswap2step1", "SWAP2 MOVE1 . .;SWAP2 MOVE2 . .;SWAP2 MOVE3 . ."),
        ("yxboard;7,7,2;7,8,2;0,0,1;done;yxswap2step2", "SWAP2 SWAP1 YES"),
        ("yxboard;0,0,2;7,7,1;14,14,2;done;yxswap2step2", "SWAP2 SWAP1 NO"),
        ("yxboard;7,7,2;0,0,1;7,8,2;0,14,1;8,8,2;done;yxswap2step3", "SWAP2 SWAP2 YES"),
        ("yxboard;0,0,2;7,7,1;14,14,2;7,8,1;0,14,2;done;yxswap2step3", "SWAP2 SWAP2 NO"),
        ("yxsoosorvstep1", "SOOSORV MOVE1 . .;SOOSORV MOVE2 . .;SOOSORV MOVE3 . ."),
        ("yxsoosorvstep2;7,7;6,7;6,8;done", "SOOSORV SWAP1 YES"),
        ("yxsoosorvstep3;7,7;6,7;6,8;done", "SOOSORV MOVE4 . . ."),
        ("yxsoosorvstep4 1;7,7;6,7;6,8;0,0;done", "SOOSORV SWAP2 NO"),
        (
            &format!("yxsoosorvstep5 2;{four};done"),
            "SOOSORV MOVE5 REFRESH;SOOSORV MOVE5 . .;SOOSORV MOVE5 . .;SOOSORV MOVE5 DONE",
        ),
        (
            &format!("yxsoosorvstep6;{four};7,6;7,8;14,0;done;turn 14,0"),
            "SOOSORV MOVE5C . .;ERROR 14,0 is taken: expected an empty point",
        ),
        ("yxswap2step2", "ERROR this step of the opening has . stones: expected ."),
    ] {
        assert_eq!(answers(commands), expected, "{commands}");
    }
}

const MATCH: &str = "match --board 15x15 --draw-after 6 --seed 1 --each option.Hash=1";

fn games(path: &str) -> Vec<serde_json::Value> {
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_arena_records_and_resumes_games_under_a_rule() {
    let (_folder, path) = scratch("games.jsonl");
    let call = |rule: &str, games: u8| {
        format!(
            "{MATCH} --rule renju --opening {rule} --engine name=a nodes=200 ponder=true --engine name=b nodes=300 --games {games} --out {path} --resume --json"
        )
    };
    output(&call("taraguchi-10", 1), "");
    assert!(failure(&call("rif", 4)).contains("--opening taraguchi-10, not rif"));
    let done = json(&call("taraguchi-10", 4));
    assert!(done["pairs"][2] == 2 && done["adjudicated"]["length"] == 4, "{done}");
    for game in games(&path) {
        let mut opening = empty(OpeningRule::Taraguchi10);
        let decisions = game["decisions"].as_array().unwrap();
        decisions.iter().for_each(|each| opening.play(each["action"].as_str().unwrap().parse().unwrap()).unwrap());
        let is_a_x = (opening.colour(Seat::First) == Player::X) == (game["index"].as_u64().unwrap() % 2 == 0);
        assert!(opening.is_over() && game["version"] == 3 && (game["x"] == "a") == is_a_x, "{game}");
        assert_eq!(game["opening"], serde_json::json!(opening.stones()));
    }
    assert!(failure(&format!("{MATCH} --opening rif --balanced --engine --engine")).contains("the engines make"));
}

#[test]
fn a_version_3_file_gives_each_game_to_the_player_who_won_it() {
    let (_folder, path) = scratch("games.jsonl");
    std::fs::write(&path, data("match-v3.jsonl")).unwrap();
    let (done, games) = (json(&format!("report {path} --json")), games(&path));
    let wins =
        games.iter().filter(|game| game["winner"].as_str().is_some_and(|colour| game[colour] == "strong")).count();
    assert!(games.chunks(2).any(|pair| pair[0]["x"] == pair[1]["x"]), "a pair in which one engine has X twice");
    assert_eq!(
        (done["wins"].as_u64(), done["distinct_pairs"].as_u64()),
        (Some(wins as u64), Some(games.len() as u64 / 2))
    );
}

#[test]
fn gomocup_brains_play_swap2_and_no_other_rule() {
    let engines = "--each protocol=gomocup nodes=300 --engine 'args=--set Seed=1' --engine 'args=--set Seed=2 --set Search=random'";
    let done = json(&format!("{MATCH} --opening swap2 {engines} --games 16 --json"));
    let is_clean = |index: usize| done["engines"][index]["forfeits"] == serde_json::json!({});
    assert!(done["games"] == 16 && is_clean(0) && is_clean(1), "{done}");
    assert!(failure(&format!("{MATCH} --opening pro {engines}")).contains("expected swap2"));
}

#[test]
fn play_asks_for_each_decision_and_saves_an_opening_under_way() {
    let (_folder, path) = scratch("game.sgf");
    let typed = format!("h8\nh11\nh9\ni9\nundo\nredo\nswap\ng7\nhint\nsave {path}\n");
    let text = output("play --opening rif --depth 1 --movetime 300", typed);
    let parts =
        ["renju, rif", "on the centre (h8)", "h11 is not allowed", "inarow swaps: you are now o", "Now place stone 3"];
    let parts = parts.into_iter().chain([
        "Now place stone 4",
        "swap is not allowed",
        "inarow offers",
        " 2 ",
        "Now choose x's",
        "Try ",
    ]);
    parts.fold(text.as_str(), |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text}")).1);
    let again = output(&format!("play {path}"), "moves\n");
    assert!(["You are o", "Now choose x's", "h8 h9 i9 swap g7"].iter().all(|part| again.contains(part)), "{again}");
}
