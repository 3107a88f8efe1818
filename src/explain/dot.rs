//! The tree in Graphviz's language.

use std::io::{self, Write};

use super::explanation::Explanation;
use super::game_tree::{Edge, join};
use super::lettering::Font;
use super::picture::{DrawnNode, Picture, Trail};
use super::wording::capitals;
use crate::game::{Cell, Position};
use crate::textbook::Role;

fn label(lines: impl IntoIterator<Item = String>) -> String {
    let escaped: Vec<String> = lines.into_iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"")).collect();
    format!("\"{}\"", escaped.join("\\n"))
}

fn id(node: &DrawnNode) -> String {
    format!("root_{}", join(&node.path, "_"))
}

pub fn write(explanation: &Explanation, picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let heading = std::iter::once(explanation.title()).chain(picture.heading.iter().cloned());
    let heading = label(heading.flat_map(|line| Font::plain(14.0).wrap(&line, 900.0)));
    writeln!(out, "digraph search {{\n  graph [label={heading}, labelloc=t, ordering=out, fontname=sans];")?;
    writeln!(out, "  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];")?;
    write_node(explanation, &picture.root, out)?;
    writeln!(out, "}}")
}

fn write_node(explanation: &Explanation, node: &DrawnNode, out: &mut impl Write) -> io::Result<()> {
    let (mut lines, shape) = match explanation.root.after(&node.path).position() {
        Some(position) => ([vec![capitals(node.role)], rows(position)].concat(), ""),
        None if node.role == Role::Max => (vec![explanation.name(&node.path)], ", shape=triangle, margin=0"),
        None => (vec![explanation.name(&node.path)], ", shape=invtriangle, margin=0"),
    };
    lines.extend(node.number.clone());
    lines.extend(node.histories.iter().map(|Trail { name, values }| {
        format!("{name}: {}", if values.is_empty() { "______".to_owned() } else { values.join(" → ") })
    }));
    lines.extend(node.remark.clone().into_iter().chain(node.is_folded().then(|| "…".to_owned())));
    writeln!(out, "  {} [label={}{shape}{}];", id(node), label(lines), style(node))?;
    for child in &node.children {
        let name = if let Some(Edge::Cell(cell)) = child.path.last() { format!(" {cell}") } else { String::new() };
        writeln!(out, "  {} -> {} [label=\"{name}\"{}];", id(node), id(child), style(child))?;
        write_node(explanation, child, out)?;
    }
    Ok(())
}

/// With coordinates, and all of one length so that they line up when centred.
fn rows(position: &Position) -> Vec<String> {
    let (board, width) = (position.board(), position.board().rows().to_string().len());
    let symbol = |cell| position.stone(cell).map_or(" .".to_owned(), |player| format!(" {player}"));
    let row = |row: usize| {
        let cells: String = (0..board.columns()).map(|column| symbol(Cell::new(column, row))).collect();
        format!("{:>width$}{cells}", row + 1)
    };
    let letters: String = ('a'..='z').take(board.columns()).flat_map(|letter| [' ', letter]).collect();
    (0..board.rows()).rev().map(row).chain([" ".repeat(width) + &letters]).collect()
}

fn style(node: &DrawnNode) -> &'static str {
    match node {
        DrawnNode { is_pruned: true, .. } => ", style=dashed, color=gray60, fontcolor=gray60",
        DrawnNode { is_best: true, .. } => ", color=darkgreen, penwidth=3",
        _ => "",
    }
}
