//! `inarow book export`: a book's positions as CSV.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::book::{Book, Contents};
use crate::cli::shared::read_file;
use crate::eval::Score;
use crate::game::{Cell, Player, Position, Symmetry, Verdict, join_cells};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Of positions that are mirror images, write only one
    #[arg(long)]
    distinct: bool,
}

/// What the book says of a position, for the side to move.
struct ExportedPosition {
    score: Score,
    verdict: Option<Verdict>,
    best_moves: Vec<Cell>,
    /// Only a database knows them all.
    keeping_moves: Vec<Cell>,
}

pub fn run(args: &Args) -> Result<()> {
    let book = read_file(&args.file, Book::read)?;
    ensure!(
        !matches!(book.contents, Contents::Strategy(..)),
        "a strategy holds moves, not positions: expected a database or an opening book"
    );
    let out = &mut BufWriter::new(io::stdout().lock());
    writeln!(
        out,
        "{},to_move,result,plies,value,best_moves,keeping_moves",
        join_cells(&book.board.cells().collect::<Vec<_>>(), ",")
    )?;
    let mut write_images = |position: &Position| {
        let images = if args.distinct { vec![position.clone()] } else { Symmetry::images(position) };
        images.iter().try_for_each(|image| row(&book, image).map_or(Ok(()), |row| write(image, &row, out)))
    };
    match &book.contents {
        Contents::Database(database) => {
            database.for_each(&Position::empty(book.board, book.rule), &mut write_images)?
        }
        Contents::Openings(openings) => {
            openings.positions(book.rule).try_for_each(|position| write_images(&position))?
        }
        Contents::Strategy(..) => {}
    }
    Ok(out.flush()?)
}

fn row(book: &Book, position: &Position) -> Option<ExportedPosition> {
    if let Contents::Database(database) = &book.contents {
        let score = database.probe(position)?;
        return Some(ExportedPosition {
            score,
            verdict: Some(score.verdict()),
            best_moves: database.best_moves(position),
            keeping_moves: database.keeping_moves(position),
        });
    }
    let entry = book.entry(position)?;
    let best = entry.0.first()?;
    Some(ExportedPosition {
        score: best.score,
        verdict: best.verdict,
        best_moves: entry.good_moves().map(|good| good.line[0]).collect(),
        keeping_moves: Vec::new(),
    })
}

fn write(position: &Position, row: &ExportedPosition, out: &mut impl Write) -> io::Result<()> {
    for cell in position.board().cells() {
        out.write_all(match position.stone(cell) {
            Some(Player::X) => b"x,",
            Some(Player::O) => b"o,",
            None => b"b,",
        })?;
    }
    let result = row.verdict.map(|verdict| verdict.to_string()).unwrap_or_default();
    write!(out, "{},{result},", position.to_move())?;
    match row.score {
        Score::Win(plies) | Score::Loss(plies) => write!(out, "{plies},")?,
        Score::Value(value) => write!(out, ",{value}")?,
    }
    writeln!(out, ",{},{}", join_cells(&row.best_moves, " "), join_cells(&row.keeping_moves, " "))
}
