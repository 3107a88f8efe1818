//! The main line of each game in an SGF file.

use std::collections::HashMap;
use std::io::BufRead;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, SgfNode, SgfProp};

use super::split::Trees;
use crate::formats::prose::{self, Statements};
use crate::formats::record::Draft;
use crate::game::{Board, Cell, Player};
use crate::words::Quoted;

/// The properties that decide what the game is, and so must not be passed over if they are malformed.
const ESSENTIAL: [&str; 8] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"];
/// The properties that a record has a place for.
const READ: [&str; 17] =
    ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM", "FF", "CA", "RU", "GN", "PB", "PW", "RE", "GC", "C"];

/// `board` is for games that state no size.
pub fn games(source: impl BufRead, board: Option<Board>) -> impl Iterator<Item = Result<Draft, String>> {
    Trees::new(source).map(move |tree| {
        // A root of our own keeps the parser from taking a game without GM for Go, and its points for Go's.
        match sgf_parse::parse(&format!("(;GM[4]{})", tree?)).as_deref() {
            Ok([GameTree::Unknown(root)]) => game(root, board),
            Ok(_) => Err("broken SGF: expected one game tree".to_owned()),
            Err(error) => Err(format!("broken SGF: {}", error.to_string().to_lowercase())),
        }
    })
}

fn game(root: &SgfNode<Prop>, given: Option<Board>) -> Result<Draft, String> {
    let nodes = || root.main_variation().skip(1);
    let size = nodes().flat_map(SgfNode::properties).find_map(|property| match property {
        Prop::SZ((columns, rows)) => Some(((*rows).into(), (*columns).into())),
        _ => None,
    });
    let (rows, columns) = size.or(given.map(|board| (board.rows(), board.columns()))).unwrap_or((15, 15));
    let mut draft = Draft::empty(Board::new(rows, columns, None).map_err(|error| error.to_string())?);
    if size.is_none() && given.is_none() {
        draft.warnings.push("the game has no SZ: assumed 15x15; see --board".to_owned());
    }
    for node in nodes() {
        // A node's set-up comes before its move, and its comment after, in whatever order they are written.
        node.properties().try_for_each(|property| check(&mut draft, property))?;
        set_up(&mut draft, node)?;
        node.properties().try_for_each(|property| play(&mut draft, property))?;
        node.properties().try_for_each(|property| describe(&mut draft, property))?;
        let unread = node.properties().map(SgfProp::identifier).filter(|name| !READ.contains(&name.as_str()));
        draft.left_out.extend(unread.chain((node.children().count() > 1).then(|| "variations".to_owned())));
    }
    Ok(draft)
}

fn point(text: &str, board: Board) -> Result<Cell, String> {
    let cell = match *text.trim().to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            board.signed_cell(i32::from(column - b'a'), board.rows() as i32 - 1 - i32::from(row - b'a'))
        }
        _ => None,
    };
    let corner = [board.columns(), board.rows()].map(|side| char::from(b'a' + side as u8 - 1));
    cell.ok_or_else(|| {
        format!("{} is not a point of the board: expected aa to {}", Quoted::new(text), String::from_iter(corner))
    })
}

/// One point, or a rectangle such as `aa:cc`, in ascending order.
fn points(text: &str, board: Board) -> Result<Vec<Cell>, String> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (point(first, board)?, point(last, board)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |row| span(first.column(), last.column()).map(move |column| Cell::new(column, row));
    Ok(span(first.row(), last.row()).flat_map(row).collect())
}

fn check(draft: &mut Draft, property: &Prop) -> Result<(), String> {
    match property {
        Prop::PL(colour) if draft.moves.is_empty() => {
            draft.setup.to_move = Some(if *colour == Color::Black { Player::X } else { Player::O });
            Ok(())
        }
        Prop::GM(game) if *game != 4 => Err(format!("GM[{game}] is another game: expected GM[4], gomoku or renju")),
        Prop::Invalid(name, values) if ESSENTIAL.contains(&name.as_str()) => {
            Err(format!("{name} has the malformed value {}", Quoted::new(&values.join("]["))))
        }
        _ => Ok(()),
    }
}

/// A node's stones replace whatever earlier nodes have put on their cells.
fn set_up(draft: &mut Draft, node: &SgfNode<Prop>) -> Result<(), String> {
    let mut changes = HashMap::<Cell, Option<Player>>::new();
    for property in node.properties() {
        let (texts, owner) = match property {
            Prop::AB(texts) => (texts, Some(Player::X)),
            Prop::AW(texts) => (texts, Some(Player::O)),
            Prop::AE(texts) => (texts, None),
            _ => continue,
        };
        if !draft.moves.is_empty() {
            return Err(format!("stones are set up after move {}: expected that before the first", draft.moves.len()));
        }
        let mut texts: Vec<&String> = texts.iter().filter(|text| !text.is_empty()).collect();
        texts.sort();
        let mut named = 0;
        for text in texts {
            for cell in points(text, draft.setup.board)? {
                let change = changes.entry(cell).or_default();
                if change.zip(owner).is_some_and(|(one, other)| one != other) {
                    return Err(format!("one node sets up both colours on {cell}: expected AB or AW"));
                }
                (*change, named) = (change.or(owner), named + 1);
            }
            if named > draft.setup.board.area() {
                return Err("more stones are set up than the board has cells".to_owned());
            }
        }
    }
    draft.setup.stones.retain(|(cell, _)| !changes.contains_key(cell));
    draft.setup.stones.extend(changes.into_iter().filter_map(|(cell, owner)| Some((cell, owner?))));
    Ok(())
}

fn play(draft: &mut Draft, property: &Prop) -> Result<(), String> {
    let (text, player) = match property {
        Prop::B(text) => (text.trim(), Player::X),
        Prop::W(text) => (text.trim(), Player::O),
        _ => return Ok(()),
    };
    let (board, number) = (draft.setup.board, draft.moves.len() + 1);
    if number == 1 {
        draft.setup.to_move = Some(player);
    }
    if (draft.setup.to_move == Some(player)) != (number % 2 == 1) {
        let colour = ["Black", "White"][player.index()];
        return Err(format!("move {number}: {colour} moves twice running: expected a pass, as in W[], between"));
    }
    let is_pass = text.is_empty() || text == "pass" || text == "tt" && board.rows().max(board.columns()) <= 19;
    let cell = (!is_pass).then(|| point(text, board)).transpose().map_err(|cause| format!("move {number}: {cause}"))?;
    draft.moves.push((cell, String::new()));
    Ok(())
}

fn append(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push('\n');
    }
    comment.push_str(&text.replace("\r\n", "\n"));
}

fn describe(draft: &mut Draft, property: &Prop) -> Result<(), String> {
    let info = &mut draft.info;
    match property {
        Prop::PB(name) => info.names[0].clone_from(&name.text),
        Prop::PW(name) => info.names[1].clone_from(&name.text),
        Prop::GN(title) => info.title.clone_from(&title.text),
        Prop::RE(result) => info.result.clone_from(&result.text),
        Prop::C(said) => append(draft.moves.last_mut().map_or(&mut info.comment, |(_, comment)| comment), &said.text),
        Prop::RU(name) if !name.text.trim().is_empty() => {
            draft.rule = prose::rule(&name.text);
            let unknown = || format!("RU {} is no rule that we know; see --rule", Quoted::new(&name.text));
            draft.warnings.extend(draft.rule.is_none().then(unknown));
        }
        // SGF has no property for K, so our games begin their comment with it.
        Prop::GC(said) => {
            let mut statements = Statements::default();
            let (first, rest) = said.text.split_once("; ").unwrap_or((&said.text, ""));
            statements.hear(first);
            let k = statements.k.filter(|k| first == format!("{k} in a row"));
            append(&mut info.comment, if k.is_some() { rest } else { &said.text });
            return k.map_or(Ok(()), |k| draft.set_k(k));
        }
        _ => {}
    }
    Ok(())
}
