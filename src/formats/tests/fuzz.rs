//! Damaged copies of every kind of sample must give a game or a one-line error, and never a panic.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::harness::on;
use crate::formats::{Given, records};
use crate::game::testing::{position, rng};

const MORE_SAMPLES: [&str; 10] = [
    "https://renju-note.com/#g:H8I9,b:A1,w:B2,o:i",
    "(;GM[1]SZ[9]KM[0];B[ab];W[aa];B[ba];W[swap])",
    "0,0, 1,-1\nstartpos moves b2\n",
    "Game 1, 15x15\n1. h8 i9 2. pass g9?! 1-0\n\nh8h9j10\n",
    "(;GM[4]SZ[4:3]RU[renju]GC[3 in a row; a]AB[aa:bb]AE[aa]PL[W];W[cc]C[\\]](;B[])(;B[da]))",
    "<database><rule id='1' name='a'/><player id='1' name='&amp;'/><game black='1'><move>h8</move><info>&#65;</info></game></database>",
    "  0 1 2\n0 o x o 0 # top\n1 x   x 1 O to move\n2   o   2\n",
    "b = np.array([[1., 0., -1.], ['xo', None], (1, 2)])",
    "position fen 3 3 3 x2/3/3 o 1 moves b2",
    "xox|.o.|...",
];

fn samples() -> Vec<Vec<u8>> {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
    let files =
        ["inputs", "records"].into_iter().flat_map(|folder| std::fs::read_dir(format!("{data}/{folder}")).unwrap());
    let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.push(format!("{data}/match-v1.jsonl").into());
    paths.iter().map(|path| std::fs::read(path).unwrap()).chain(MORE_SAMPLES.map(Vec::from)).collect()
}

fn mutate(bytes: &mut Vec<u8>, samples: &[Vec<u8>], rng: &mut impl Rng) {
    let pieces: Vec<&str> = "| [ ] ( ) ; , \n \t \\ \" ' # / - . 0 1 26 99999999999999999999 x o é ❌ İ \u{1b} < > : _"
        .split(' ')
        .chain([" "])
        .collect();
    let start = rng.random_range(0..=bytes.len());
    let end = rng.random_range(start..=bytes.len().min(start + 12));
    let other = samples.choose(rng).unwrap();
    let (range, new) = match rng.random_range(0..6) {
        0 => (start..end, Vec::new()),
        1 => (start..bytes.len(), Vec::new()),
        2 => (start..start, bytes[start..end].repeat(rng.random_range(1..30))),
        3 => (start..end, other[rng.random_range(0..other.len())..].iter().take(30).copied().collect()),
        4 => (start..end.min(start + 1), vec![rng.random()]),
        _ => (start..end.min(start + 1), pieces.choose(rng).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(range, new);
}

fn fuzz(cases: u64) {
    let (samples, rng) = (samples(), &mut rng(cases));
    let (typed, gbk) = (Given { is_argument: true, ..on("") }, Given { encoding: "gbk".parse().ok(), ..on("") });
    let givens = [Given::default(), Given::default(), on("3x3"), on("1x9"), on("15x15"), typed, gbk];
    let empty = position("3x3");
    for _ in 0..cases {
        let mut bytes = samples.choose(rng).unwrap().clone();
        (0..rng.random_range(1..6)).for_each(|_| mutate(&mut bytes, &samples, rng));
        let given = *givens.choose(rng).unwrap();
        let read = || {
            records(&bytes[..], given).map_or_else(|error| vec![error], |games| games.filter_map(Result::err).collect())
        };
        crate::formats::openings(&bytes[..], &empty).ok();
        let is_sound = |error: String| error.len() < 1000 && !error.contains(char::is_control);
        let errors = std::panic::catch_unwind(read);
        assert!(
            errors.as_ref().is_ok_and(|errors| errors.iter().map(ToString::to_string).all(is_sound)),
            "{:?}: {errors:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn damaged_samples_never_panic() {
    fuzz(12_000);
}

#[test]
#[ignore = "takes minutes"]
fn damaged_samples_never_panic_in_a_long_run() {
    fuzz(500_000);
}
