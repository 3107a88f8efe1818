//! All that the page needs to draw one place in a study.

use inarow::{Action, Game, Named, OpeningRule, Outcome};
use serde_json::{Value, json};

use crate::game::{GameText, board_text, joined, start_text};
use crate::line::{Line, played, ranks};
use crate::study::Study;

/// The players, or else the game's name. It may be empty.
pub fn title(game: &Game) -> String {
    let title = if game.info.names.iter().all(String::is_empty) {
        game.info.title.clone()
    } else {
        game.info.names.each_ref().map(|name| if name.is_empty() { "?" } else { name }).join(" – ")
    };
    title.chars().take(100).collect()
}

/// Whether the page's address holds all of it.
fn is_plain(game: &Game, line: &Line) -> bool {
    game.nodes().nth(line.moves.len() + 1).is_none()
        && GameText::of(game, line).game().is_ok_and(|(linked, _)| linked == *game)
}

/// What else is said at this position: of the whole game, and at the nodes without a move that follow.
fn remarks(Study { game, node, .. }: &Study) -> Vec<String> {
    let next = game.children(*node).next().filter(|&next| game.action(next).is_none());
    let said = (*node == Game::ROOT).then(|| game.info.comment.clone()).into_iter();
    said.chain(next.map(|next| game.comment(next))).filter(|text| !text.is_empty()).collect()
}

pub fn view(study: &Study, is_free: bool) -> Value {
    let (game, line, at) = (&study.game, study.line(), study.at);
    let (position, ply, moves) = (game.position(study.node), line.ply(at), played(&line.moves));
    let (board, opening, labels) = (position.board(), study.binding_opening(is_free), game.labels(study.node));
    let winning_line = match position.outcome() {
        Some(Outcome::Won(winner)) => position.winning_line(winner).unwrap_or_default(),
        _ => Vec::new(),
    };
    let allowed = opening.as_ref().map(|opening| opening.legal_actions()).unwrap_or_default();
    let offers = line.opening_at(at).map(|opening| opening.offers().to_vec()).unwrap_or_default();
    let cells = board.cells().map(|cell| {
        json!({
            "name": cell,
            "stone": position.stone(cell),
            "number": moves[..ply].iter().position(|action| action.cell() == Some(cell)).map(|index| index + 1),
            "is_foul": position.outcome().is_none() && position.is_foul(cell),
            "label": labels.get(&cell),
            "is_next": game.child(study.node, cell.into()).is_some(),
            "offer": offers.iter().position(|&offer| offer == cell).map(|index| index + 1),
            "is_barred": opening.is_some() && !allowed.contains(&cell.into()),
        })
    });
    // The protocol has no passes.
    let is_told = !moves[..ply].contains(&Action::Pass);
    let is_ruled = is_told && line.opening.is_some() && (opening.is_some() || !is_free);
    let command = match (is_ruled, is_told && at > 0) {
        (true, true) => format!("position startpos moves {}", joined(&line.actions[..at])),
        (true, false) => "position startpos".to_owned(),
        (false, true) => format!("position fen {} moves {}", game.start(), joined(&moves[..ply])),
        (false, false) => format!("position fen {position}"),
    };
    let prompt = opening.as_ref().map(|opening| {
        json!({
            "text": opening.prompt(),
            "actor": opening.actor().to_string(),
            "colour": opening.colour(opening.actor()),
            "choices": allowed.iter().filter(|action| action.cell().is_none()).collect::<Vec<_>>(),
        })
    });
    let distinct_moves = match opening {
        Some(_) => json!(allowed.iter().map(|action| [action]).collect::<Vec<_>>()),
        None => json!(position.distinct_moves()),
    };
    let actors: Vec<_> = (0..=line.actions.len()).map(|at| line.actor(at, game.start().to_move())).collect();
    let outcome = position.outcome().map(|outcome| match outcome {
        Outcome::Won(winner) => winner.name(),
        Outcome::Drawn => "draw",
    });
    let place = json!({
        "title": title(game),
        "comment": game.notes(study.node).comment,
        "remarks": remarks(study),
        "node": ranks(game, study.node),
        "end": ranks(game, study.end),
        "is_variation": !study.turns().is_empty(),
        "way_back": study.ways_back.last().map(|(name, _)| name),
        "is_plain": is_plain(game, &line),
    });
    json!({
        "start": start_text(game.start()),
        "board": board_text(board),
        "rows": board.rows(),
        "columns": board.columns(),
        "k": board.k(),
        "rule": position.rule(),
        "opening": line.rule(),
        "actions": line.actions,
        "actors": actors,
        "at": at,
        "moves": moves,
        "ply": ply,
        "position": position.to_string(),
        "command": command,
        "command_opening": if is_ruled { line.rule() } else { OpeningRule::None },
        "prompt": prompt,
        "to_move": position.to_move(),
        "outcome": outcome,
        "cells": cells.collect::<Vec<_>>(),
        "winning_line": winning_line,
        "distinct_moves": distinct_moves,
        "study": place,
    })
}
