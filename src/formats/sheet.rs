//! A text that holds boards: positions in our notation, or grids, with any words around them.

use super::draft::Draft;
use super::grid::{self, Line, LineKind, Reading};
use super::moves::{apparent_moves, cells, content, is_move_line, leading_moves, moves_and_passes};
use super::prose::Statements;
use super::{Advice, Given, ReadError, Warning, numbers};
use crate::game::notation::Setup;
use crate::game::{Board, GameError};

const MOST_WARNINGS: usize = 10;

/// The position in a line of our notation, and the moves after it. The protocol's words may come first.
pub fn split_notation(line: &str) -> (String, String) {
    let line = line.trim().trim_matches(['"', '\'', '`']).to_lowercase();
    let strip = |line, word| str::strip_prefix(line, word).map_or(line, |rest| rest.trim_start_matches([' ', ':']));
    let line = ["position", "fen"].into_iter().fold(line.as_str(), strip);
    let (position, moves) = line.split_once("moves").unwrap_or((line, ""));
    (position.trim().to_owned(), moves.to_owned())
}

fn parse_notation(line: &str, given: &Given) -> Result<Draft, GameError> {
    let (position, moves) = split_notation(line);
    let mut draft = match (position.as_str(), given.board) {
        ("startpos", board) => Draft::empty(board.unwrap_or(Board::TIC_TAC_TOE)),
        _ => Draft::new(Setup::parse_board_or_position(&position, given.board)?),
    };
    draft.states_k =
        position.split(' ').count() > 3 || draft.setup.stones.is_empty() && position.matches('x').count() > 1;
    draft.play(moves_and_passes(&moves)?);
    Ok(draft)
}

/// A line that can only be our notation, even among others.
fn is_notation(line: &Line, given: &Given) -> bool {
    let position = split_notation(&line.text).0;
    let is_marked = position.contains('/') || position == "startpos" || line.text.contains(" moves ");
    line.kind != LineKind::Comment && is_marked && parse_notation(&line.text, given).is_ok()
}

/// Whether the text is moves alone. `o8` is also a row in our notation, which it stays unless the board is another.
pub fn is_move_list(head: &[(usize, String)], given: &Given) -> bool {
    let lines = grid::lines(&head[..head.len().min(200)]);
    let is_all_stones = |line: &str| !line.contains(|c: char| c.is_alphabetic() && !"xoXO".contains(c));
    let is_listed = |line: &str| is_move_line(line) || !is_all_stones(line) && apparent_moves(content(line)) > 1;
    let is_board = |line: &Line| {
        let is_row = || {
            parse_notation(&line.text, given)
                .is_ok_and(|draft| given.board.is_none_or(|board| board.area() == draft.setup.board.area()))
        };
        let is_title = line.text.trim().parse::<Board>().is_ok();
        is_notation(line, given) || line.kind == LineKind::Row && !is_title && (!is_listed(&line.text) || is_row())
    };
    let move_lines = head.iter().take(200).filter(|(_, line)| is_listed(line)).count();
    move_lines > lines.iter().filter(|line| is_board(line)).count()
}

/// A run of rows, and what the words that belong to it state.
#[derive(Default)]
struct Paragraph {
    lines: Vec<Line>,
    is_notation: bool,
    words: Vec<String>,
}

/// Every board of the text, in order.
pub fn boards(text: &[(usize, String)], given: &Given) -> Result<Vec<Result<Draft, ReadError>>, ReadError> {
    let mut drafts: Vec<Result<Draft, ReadError>> = Vec::new();
    let mut was_notation = false;
    let lines = grid::lines(text);
    if !lines.iter().any(|line| is_notation(line, given)) {
        numbers::refuse_ambiguous(text, &lines, given)?;
    }
    let is_words = |line: &&Line| line.kind == LineKind::Prose && !is_notation(line, given);
    let listings: Vec<Line> =
        lines.iter().filter(is_words).filter(|line| apparent_moves(content(&line.text)) > 1).cloned().collect();
    for block in blocks(lines, given) {
        for draft in read(&block, given) {
            // Our own diagram is followed by the same position in notation.
            match (drafts.last_mut(), draft) {
                (Some(Ok(last)), Ok(draft)) if was_notation != block.is_notation && is_same(last, &draft) => {
                    let rule = last.rule.or(draft.rule);
                    if block.is_notation {
                        let to_move = draft.setup.to_move.or(last.setup.to_move);
                        *last = Draft { setup: Setup { to_move, ..draft.setup }, ..draft };
                    }
                    last.rule = rule;
                }
                (_, draft) => drafts.push(draft),
            }
        }
        was_notation = block.is_notation;
    }
    if drafts.is_empty() {
        return Err(ReadError::malformed(
            "there is no board or game: expected a position, rows such as 'x | o | x', moves or a game record",
        ));
    }
    listings.iter().try_for_each(|line| account_for(line, &mut drafts))?;
    Ok(drafts)
}

/// Moves beside a board may be how it came about. If not, they could be meant to follow it, and must not be skipped.
fn account_for(line: &Line, drafts: &mut [Result<Draft, ReadError>]) -> Result<(), ReadError> {
    let (moves, rest) = leading_moves(content(&line.text));
    let is_on = |draft: &Draft| cells(&moves).all(|cell| draft.setup.stones.iter().any(|stone| stone.0 == cell));
    if moves.len() > 1 && apparent_moves(rest) == 0 && drafts.iter().flatten().any(is_on) {
        return Ok(());
    }
    let (number, is_captioned) = (line.number, apparent_moves(line.text.split([':', '=']).next().unwrap_or("")) == 0);
    if !is_captioned || line.text.trim_start().to_lowercase().starts_with("moves") {
        return Err(ReadError::ambiguous(
            format!("line {number} looks like moves beside a board: put # before it if it is a comment"),
            Advice::Moves,
        ));
    }
    let last = drafts.iter_mut().flatten().last().filter(|draft| draft.warnings.len() < MOST_WARNINGS);
    last.into_iter().for_each(|draft| {
        draft.warnings.push(Warning::new(format!("the cells on line {number} were not played"), Advice::Moves))
    });
    Ok(())
}

fn is_same(one: &Draft, other: &Draft) -> bool {
    let shape = |draft: &Draft| (draft.setup.board.rows(), draft.setup.board.columns());
    let sides_agree = one.setup.to_move.zip(other.setup.to_move).is_none_or(|(one, other)| one == other);
    shape(one) == shape(other) && one.setup.stones == other.setup.stones && sides_agree
}

/// Words part one board from the next. They belong to the board that they touch: above them, or else below.
fn blocks(lines: Vec<Line>, given: &Given) -> Vec<Paragraph> {
    let (mut blocks, mut block) = (Vec::<Paragraph>::new(), Paragraph::default());
    let has_rows = |block: &Paragraph| block.lines.iter().any(|line| line.kind == LineKind::Row);
    let is_all_strokes = !lines.iter().any(|line| line.kind == LineKind::Row || is_notation(line, given));
    let is_whole = |block: &Paragraph| {
        has_rows(block)
            || is_all_strokes && block.lines.iter().filter(|line| line.kind == LineKind::Strokes).count() > 1
    };
    let mut is_below_a_board = false;
    for line in lines {
        let is_notation = is_notation(&line, given);
        if is_notation || line.kind == LineKind::Prose {
            // An empty line beside words sets them off, and is no row.
            let is_set_off = block.lines.pop_if(|last| last.text.is_empty()).is_some();
            if is_whole(&block) {
                blocks.push(std::mem::take(&mut block));
                is_below_a_board = !is_set_off;
            }
            block.lines.clear();
        }
        if is_notation {
            blocks.push(Paragraph { lines: vec![line], is_notation, words: std::mem::take(&mut block.words) });
            is_below_a_board = true;
        } else if matches!(line.kind, LineKind::Prose | LineKind::Comment) {
            let owner = blocks.last_mut().filter(|_| is_below_a_board).unwrap_or(&mut block);
            owner.words.push(line.text);
        } else {
            is_below_a_board = false;
            if !(line.text.is_empty() && block.lines.is_empty() && !block.words.is_empty()) {
                block.lines.push(line);
            }
        }
    }
    match blocks.last_mut() {
        Some(last) if !is_whole(&block) => last.words.append(&mut block.words),
        _ => blocks.extend(is_whole(&block).then_some(block)),
    }
    blocks
}

fn read(block: &Paragraph, given: &Given) -> Vec<Result<Draft, ReadError>> {
    let mut statements = Statements::default();
    block.words.iter().for_each(|line| statements.hear(line));
    let paragraphs: Vec<&[Line]> =
        block.lines.split(|line| line.text.trim_matches(' ').is_empty()).filter(|lines| row_count(lines) > 0).collect();
    let is_board = |lines: &[Line]| grid::read(lines, given.board).is_ok_and(|reading| reading.fits(given.board));
    let are_apart = paragraphs.len() > 1
        && (paragraphs.iter().all(|lines| row_count(lines) > 1 && is_board(lines))
            || !is_board(&block.lines) && paragraphs.iter().any(|lines| row_count(lines) > 2 || is_board(lines)));
    let parts = if are_apart { paragraphs } else { vec![&block.lines[..]] };
    let draft = |lines: &[Line]| {
        let mut draft = if block.is_notation { parse_notation(&lines[0].text, given)? } else { board(lines, given)? };
        if let Some(k) = statements.k.filter(|_| !draft.states_k) {
            draft.set_k(k)?;
        }
        let mut statements = statements.clone();
        statements.sides.extend(draft.setup.to_move.filter(|side| !statements.sides.contains(side)));
        draft.setup.to_move = statements.side(given.to_move)?;
        draft.rule = statements.rule;
        Ok(draft)
    };
    parts.into_iter().map(draft).collect()
}

fn row_count(lines: &[Line]) -> usize {
    lines.iter().filter(|line| line.kind == LineKind::Row).count()
}

fn from_reading(reading: Reading) -> Result<Draft, ReadError> {
    Ok(Draft { warnings: reading.warnings.clone(), ..Draft::new(reading.setup()?) })
}

/// A grid, or a single line, which may also be our notation.
fn board(lines: &[Line], given: &Given) -> Result<Draft, ReadError> {
    let reading = grid::read(lines, given.board);
    let mut filled = lines.iter().filter(|line| line.kind != LineKind::Gap);
    let (Some(line), None) = (filled.next(), filled.next()) else { return from_reading(reading?) };
    let fits = reading.as_ref().is_ok_and(|reading| reading.fits(given.board));
    match parse_notation(&line.text, given) {
        Ok(draft) if draft.setup.board.rows() > 1 || draft.states_k => Ok(draft),
        Ok(_) if fits && !given.is_argument => from_reading(reading?),
        Ok(draft) => one_row(draft, given),
        Err(error)
            if !fits
                && !line.text.contains(['|', ',', ';', '\t', '['])
                && (line.text.is_ascii() || reading.is_err()) =>
        {
            Err(error.into())
        }
        Err(_) => from_reading(reading?),
    }
}

/// One row of 9 or 16 cells is a square, unless it is an argument, where it has always meant one row.
fn one_row(mut draft: Draft, given: &Given) -> Result<Draft, ReadError> {
    let row = draft.setup.board;
    let stone = |cell| draft.setup.stones.iter().find(|stone| stone.0 == cell).map(|stone| stone.1);
    let flat =
        Reading { rows: 1, columns: row.columns(), stones: row.cells().map(stone).collect(), warnings: Vec::new() };
    let folded = flat.folded(given.board);
    let (length, side) = (row.columns(), folded.rows);
    let read_as_row = |sizes| Warning::new(format!("this was read as one row of {length} cells"), Advice::Board(sizes));
    if side > 1 && (given.board.is_some() || !given.is_argument) {
        draft.setup = Setup { to_move: draft.setup.to_move, ..folded.setup()? };
    } else if side > 1 {
        draft.warnings.push(read_as_row(vec![[side, side]]));
    } else if given.board.is_none() && !given.is_argument {
        draft.warnings.push(read_as_row(Vec::new()));
    }
    Ok(draft)
}
