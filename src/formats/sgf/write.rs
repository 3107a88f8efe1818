//! A game as SGF, with any remarks and variations.

use crate::formats::record::Record;
use crate::game::{Board, Cell, Player, Variations};

/// What is said about a move.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    /// One line, which follows the record's own comment and replaces any earlier one of ours.
    pub remark: String,
    /// Such as `BM[2]`.
    pub properties: &'static str,
    /// Lines that begin in place of the move, each with its comment. `None` is a pass.
    pub variations: Vec<(Vec<Option<Cell>>, String)>,
}

const SIGNATURE: &str = "inarow: ";

fn property(name: &str, text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ").replace('\\', "\\\\").replace(']', "\\]");
    if text.is_empty() { text } else { format!("{name}[{text}]") }
}

fn colour(player: Player) -> char {
    ['B', 'W'][player.index()]
}

fn point(board: Board, cell: Cell) -> String {
    [cell.column(), board.rows() - 1 - cell.row()].iter().map(|&number| char::from(b'a' + number as u8)).collect()
}

fn node(board: Board, player: Player, cell: Option<Cell>) -> String {
    format!(";{}[{}]", colour(player), cell.map(|cell| point(board, cell)).unwrap_or_default())
}

fn root(record: &Record) -> String {
    let (start, info, board) = (record.start(), &record.info, record.start().board());
    let size = match (board.columns(), board.rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let comment = format!("{} in a row{}{}", board.k(), if info.comment.is_empty() { "" } else { "; " }, info.comment);
    let texts =
        [("GN", &info.title), ("PB", &info.names[0]), ("PW", &info.names[1]), ("RE", &info.result), ("GC", &comment)];
    let mut root = format!(";FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", start.rule());
    root.extend(texts.map(|(name, text)| property(name, text)));
    for player in Player::BOTH {
        let stones = start.stones().filter(|stone| stone.1 == player);
        let points: String = stones.map(|(cell, _)| format!("[{}]", point(board, cell))).collect();
        root.extend((!points.is_empty()).then(|| format!("A{}{points}", colour(player))));
    }
    root + &format!("PL[{}]\n", colour(start.to_move()))
}

fn variation(board: Board, first: Player, line: &[Option<Cell>], comment: &str) -> String {
    let players = [first, first.other()].into_iter().cycle();
    let mut nodes: Vec<String> = players.zip(line).map(|(player, &cell)| node(board, player, cell)).collect();
    nodes.iter_mut().take(1).for_each(|node| *node += &property("C", comment));
    format!("\n({})", nodes.concat())
}

/// `annotations` go with the moves in order, and may be fewer.
pub fn write(record: &Record, annotations: &[Annotation]) -> String {
    let board = record.start().board();
    let mut sgf = format!("({}", root(record));
    // A variation follows the whole rest of the game, so the last one to open is written first.
    let mut endings = Vec::new();
    for (index, played) in record.moves().iter().enumerate() {
        let node = node(board, played.player, played.cell);
        let Some(Annotation { remark, properties, variations }) = annotations.get(index) else {
            sgf += &(node + &property("C", &played.comment));
            continue;
        };
        if !variations.is_empty() {
            sgf.push('(');
            let written = variations.iter().map(|(line, comment)| variation(board, played.player, line, comment));
            endings.push(format!("){}", written.collect::<String>()));
        }
        let signed = format!("{SIGNATURE}{remark}");
        let lines = played.comment.lines().filter(|line| !line.starts_with(SIGNATURE)).chain([signed.as_str()]);
        sgf += &format!("{node}{properties}{}\n", property("C", &lines.collect::<Vec<_>>().join("\n")));
    }
    sgf.extend(endings.into_iter().rev());
    sgf + ")\n"
}

/// The last position of `record` as a puzzle: its stones are set up, and the moves are the solution.
pub fn write_solution(record: &Record, comment: &str, solution: &Variations) -> String {
    fn write_after(sgf: &mut String, tree: &Variations, parent: usize, board: Board, player: Player) {
        let (open, close) = if tree.after(parent).len() > 1 { ("\n(", ")") } else { ("", "") };
        for &(cell, next) in tree.after(parent) {
            sgf.extend([open, &node(board, player, Some(cell))]);
            write_after(sgf, tree, next, board, player.other());
            *sgf += close;
        }
    }
    let mut puzzle = Record::new(record.end().clone());
    puzzle.info.title.clone_from(&record.info.title);
    let mut sgf = format!("({}{}\n", root(&puzzle), property("C", comment));
    write_after(&mut sgf, solution, Variations::ROOT, record.end().board(), record.end().to_move());
    sgf + ")\n"
}
