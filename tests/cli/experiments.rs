//! `inarow experiments`.

use crate::harness::{output, scratch, table};

#[test]
fn the_experiments_reproduce_what_is_known_and_mark_capped_runs() {
    crate::harness::despite_stalls(|| {
        let (_folder, path) = scratch("out");
        output(&format!("experiments --out {path} --cap 20 --games 4"), "");
        let read = |name: &str| std::fs::read_to_string(format!("{path}/{name}")).unwrap();
        let games = |row: Vec<String>| {
            (1..=9).map(move |o| format!("{},{},{o},{}", row[0], row[1], row[o + 1].replace('-', "draw")))
        };
        let played = read("pairing-games.csv");
        let played: Vec<(&str, &str)> = played.lines().skip(1).map(|line| line.rsplit_once(',').unwrap()).collect();
        assert_eq!(
            played.iter().map(|game| game.0).collect::<Vec<_>>(),
            table("depth-table.tsv").into_iter().flat_map(games).collect::<Vec<_>>()
        );
        let replays: String =
            played.iter().map(|game| format!("position startpos moves {}\nquery result\n", game.1)).collect();
        let results = played.iter().map(|game| match game.0.rsplit(',').next() {
            Some("x") => "response p1win",
            Some("o") => "response p2win",
            _ => "response draw",
        });
        assert_eq!(output("", replays).lines().collect::<Vec<_>>(), results.collect::<Vec<_>>());

        assert!(read("moves.csv").lines().any(|line| line.starts_with("4x4,minimax,1,") && line.ends_with(",true")));
        let speedups = read("speedups.csv");
        assert!(
            speedups.lines().any(|line| line.starts_with("3x3,plain alpha-beta,0,") && line.contains(",16811,false"))
        );
        assert!(speedups.lines().any(|line| line.starts_with("4x4,plain alpha-beta,,") && line.contains(",true")));
        for name in ["moves", "depths", "pairings", "random", "speedups"] {
            assert!(roxmltree::Document::parse(&read(&format!("{name}.svg"))).is_ok(), "{name}");
        }
    });
}
