//! `inarow explain`: a textbook search, step by step.

use std::io::{BufRead, BufWriter, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::input::Input;
use super::shared::named;
use crate::eval::Eval;
use crate::explain::{Conventions, Cut, ExplainError, Format, Number, NumberTree, Order, Request};
use crate::game::{Board, MAX_CELLS, Player, Position};
use crate::text_file;
use crate::textbook::{Method, Role};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A tree of numbers such as '[[3,12,8],[2,4,6]]', or its file; with --random, a shape such as 3x2x2
    #[arg(long, value_name = "TEXT|FILE", conflicts_with_all = ["moves", "board", "rule", "to_move", "game", "at", "max"])]
    tree: Option<Option<String>>,
    /// Who chooses at the root [default: max]
    #[arg(long, value_parser = named::<Role>(), ignore_case = true, conflicts_with = "max")]
    root: Option<Role>,
    /// Who maximises [default: the side to move]
    #[arg(long, value_parser = named::<Player>(), ignore_case = true, value_name = "SIDE")]
    max: Option<Player>,
    #[arg(long, value_parser = named::<Method>(), ignore_case = true, default_value = "alphabeta")]
    search: Method,
    /// [default: outcome, or lines if a depth is given]
    #[arg(long, value_parser = named::<Eval>(), ignore_case = true)]
    eval: Option<Eval>,
    /// Stop at this ply and use the evaluation; 0 only evaluates the position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_CELLS as i64))]
    depth: Option<u16>,
    /// The root's α: a number or -inf
    #[arg(long, allow_hyphen_values = true)]
    alpha: Option<Number>,
    /// The root's β: a number or inf
    #[arg(long, allow_hyphen_values = true)]
    beta: Option<Number>,
    /// When to cut off
    #[arg(long, value_parser = named::<Cut>(), ignore_case = true, default_value = "equal")]
    cut: Cut,
    /// The order of a node's children
    #[arg(long, value_parser = named::<Order>(), ignore_case = true, default_value = "reading")]
    order: Order,
    /// Of children that are mirror images, keep only the first
    #[arg(long)]
    symmetry: bool,
    /// A worksheet: the whole tree, with its values left to fill in
    #[arg(long)]
    blank: bool,
    /// Make a fresh exercise, with one best move and a cut-off: on the board given, on 3x3, or with --tree
    #[arg(long, value_name = "SEED")]
    random: Option<u64>,
    /// The empty cells of a random board [default: 4]
    #[arg(long, value_name = "N", requires = "random")]
    empty: Option<usize>,
    #[arg(long, value_parser = named::<Format>(), ignore_case = true, default_value = "text")]
    format: Format,
    /// Show nothing below this ply [default: all, or as much as fits in a picture]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Refuse a search of more nodes than this
    #[arg(long, default_value_t = Request::MAX_NODES, value_name = "N")]
    max_nodes: u64,
}

impl Args {
    /// The tree may also come before the flag, where a position would.
    fn tree(&self, own: Option<&String>) -> Result<NumberTree> {
        let argument = own.into_iter().chain(&self.input.source).cloned().collect::<Vec<_>>().join(" ");
        let is_shape = !argument.is_empty() && argument.chars().all(|c| c.is_ascii_digit() || "xX×".contains(c));
        let tree = match self.random {
            Some(_) if argument.is_empty() => NumberTree::from_shape("3x3"),
            Some(_) if is_shape => NumberTree::from_shape(&argument),
            _ => {
                ensure!(
                    !is_shape || Path::new(&argument).exists(),
                    "--tree {argument} has no leaves: expected nested lists, or --random SEED"
                );
                tree_text(&argument)?.parse()
            }
        };
        Ok(tree?)
    }

    fn board(&self) -> Result<Request> {
        let input = &self.input;
        if self.random.is_some() && input.source.is_empty() && input.moves.is_empty() {
            let board = input.board.map_or_else(|| Board::new(3, 3, None), Ok)?;
            return Ok(Request::new(Position::from_stones(board, input.rule.unwrap_or_default(), [], input.to_move)?));
        }
        let record = match self.unflagged_tree() {
            None => input.one()?,
            Some(tree) if could_be_a_board(&tree) => {
                input.one().map_err(|error| anyhow!("{error:#}; if this is a tree of numbers, add --tree"))?
            }
            Some(_) => bail!("this is a tree of numbers, and no board: add --tree"),
        };
        Ok(Request {
            side_reason: Some(
                record.side_reason().to_owned() + if record.is_side_assumed { "; see --to-move" } else { "" },
            ),
            side_reminder: super::advice::side_reminder(&record),
            ..Request::new(record.game.end().clone())
        })
    }

    /// The input as a tree of numbers, if it is one. Nothing is used up that the reader of boards will need.
    fn unflagged_tree(&self) -> Option<NumberTree> {
        let (argument, stdin) = (self.input.source.join(" "), std::io::stdin());
        let text = match argument.as_str() {
            "" if !self.input.moves.is_empty() => return None,
            "" | "-" if !stdin.is_terminal() => text_file::decode(stdin.lock().fill_buf().ok()?),
            path if path != "-" && Path::new(path).is_file() => text_file::read(Path::new(path)).ok()?,
            _ => argument,
        };
        text.parse().ok()
    }

    fn request(&self) -> Result<Request> {
        let given = match &self.tree {
            Some(own) => Request::new(self.tree(own.as_ref())?),
            None => self.board()?,
        };
        let request = Request {
            root: self.root.unwrap_or(Role::Max),
            max: self.max,
            method: self.search,
            conventions: Conventions { cut: self.cut, order: self.order, symmetry: self.symmetry },
            eval: self.eval,
            depth: self.depth.map(usize::from),
            alpha: self.alpha,
            beta: self.beta,
            plies: self.plies,
            blank: self.blank,
            max_nodes: self.max_nodes,
            nodes_hint: Some("raise --max-nodes to find out".to_owned()),
            plies_hint: Some("--plies sets the cut.".to_owned()),
            ..given
        };
        Ok(match self.random {
            Some(seed) => request.randomised(seed, self.empty).map_err(|error| self.advised(error))?,
            None => request,
        })
    }

    /// Adds which flags would help.
    fn advised(&self, error: ExplainError) -> anyhow::Error {
        let advice = match error {
            ExplainError::TooManyNodes(_) | ExplainError::TooHardToOrder(_) => {
                "limit it with --depth N, or raise --max-nodes"
            }
            ExplainError::TooWide(_) => "use --format text, or insist with --plies 1",
            ExplainError::TooLarge(_) => "lower --plies or --depth",
            ExplainError::EmptyWindow(..) => "expected --alpha below --beta",
            ExplainError::NeedsAlphabeta => "--alpha, --beta and --cut need --search alphabeta",
            ExplainError::NoExercise if self.tree.is_some() => "try a shape such as 3x3 or 2x2x2",
            ExplainError::NoExercise => "try another --empty, --depth or board",
            // These two begin with the setting's name, or with its value.
            ExplainError::NeedsBoard(_) => return anyhow!("--{error}"),
            ExplainError::EmptyCells(..) => return anyhow!("--empty {error}"),
            ExplainError::Io(error) => return error.into(),
            error => return error.into(),
        };
        anyhow!("{error}: {advice}")
    }
}

/// Programs write a board's cells as 1, -1 and 0, or as 1, 2 and 0.
fn could_be_a_board(tree: &NumberTree) -> bool {
    let is_all = |marks: [i32; 3]| tree.leaves().all(|leaf| marks.map(Number::from).contains(&leaf));
    is_all([1, -1, 0]) || is_all([1, 2, 0]) && tree.leaves().any(|leaf| leaf == 0.into())
}

/// The argument itself if it holds a list, and otherwise the file that it names.
fn tree_text(argument: &str) -> Result<String> {
    let path = Path::new(if argument.is_empty() { "-" } else { argument });
    if argument.contains(['[', '(', '{', ',']) && !path.exists() {
        return Ok(argument.to_owned());
    }
    if path == Path::new("-") && std::io::stdin().is_terminal() {
        eprintln!("Paste a tree, then press Ctrl-D.");
    }
    text_file::read(path).with_context(|| path.display().to_string())
}

pub fn run(args: &Args) -> Result<()> {
    args.request()?.write(args.format, &mut BufWriter::new(std::io::stdout())).map_err(|error| args.advised(error))
}
