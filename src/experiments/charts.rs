//! The experiments' charts, as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::depths::Score;

const PANEL: (u32, u32) = (560, 400);
const FONT: &str = "sans-serif";
/// For wins, draws and losses.
const OUTCOME_COLOURS: [RGBColor; 3] = [RGBColor(120, 198, 150), RGBColor(226, 230, 235), RGBColor(240, 130, 120)];
const FEW_COLOURS: [RGBColor; 3] = [RGBColor(200, 30, 58), RGBColor(29, 95, 209), RGBColor(11, 138, 75)];

type Area<'b> = DrawingArea<SVGBackend<'b>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

pub struct Point {
    pub value: f64,
    pub is_capped: bool,
}

/// One value for each move of a game.
pub struct Curve {
    pub label: String,
    pub points: Vec<Point>,
}

pub struct Panel {
    title: String,
    unit: &'static str,
    pub curves: Vec<Curve>,
}

impl Panel {
    pub fn new(title: String, unit: &'static str) -> Self {
        Self { title, unit, curves: Vec::new() }
    }
}

pub struct Grid {
    pub title: String,
    pub scores: Vec<Vec<Score>>,
}

/// Draws the panels two to a row.
fn sheet<T>(panels: &[T], draw: impl Fn(&Area, &T) -> Drawn) -> Result<String, String> {
    let (mut svg, rows) = (String::new(), panels.len().div_ceil(2));
    let fill = |svg: &mut String| -> Drawn {
        let root = SVGBackend::with_string(svg, (2 * PANEL.0, rows as u32 * PANEL.1)).into_drawing_area();
        root.fill(&WHITE)?;
        root.split_evenly((rows, 2)).iter().zip(panels).try_for_each(|(area, panel)| draw(area, panel))?;
        Ok(root.present()?)
    };
    fill(&mut svg).map_err(|error| format!("cannot draw a chart: {error}"))?;
    Ok(svg)
}

fn frame<'a, 'b>(area: &'a Area<'b>, title: &str) -> ChartBuilder<'a, 'a, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.caption(title, (FONT, 20)).margin(12).x_label_area_size(42).y_label_area_size(76);
    builder
}

fn centred(size: u32) -> TextStyle<'static> {
    TextStyle::from((FONT, size)).pos(Pos::new(HPos::Center, VPos::Center))
}

/// Values against move number, on a logarithmic scale that panels of one unit share.
pub fn curves(panels: &[Panel]) -> Result<String, String> {
    sheet(panels, |area, panel| {
        let alike = panels.iter().filter(|other| other.unit == panel.unit);
        let values =
            alike.flat_map(|panel| &panel.curves).flat_map(|curve| &curve.points).map(|point| point.value.max(0.01));
        let (low, high) = values.fold((1.0_f64, 1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let moves = panel.curves.iter().map(|curve| curve.points.len()).max().unwrap_or(1);
        let is_crowded = panel.curves.len() > FEW_COLOURS.len();
        let right = moves + if is_crowded { 5 } else { 0 };
        let mut chart = frame(area, &panel.title).build_cartesian_2d(1..right, (low / 1.5..high * 2.0).log_scale())?;
        let (x_label, y_label) = (
            |&number: &usize| if number <= moves { number.to_string() } else { String::new() },
            |value: &f64| format!("{}", *value as f32),
        );
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(TRANSPARENT)
            .max_light_lines(1)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(right)
            .label_style((FONT, 14));
        mesh.x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .x_desc("move number (x marks a capped search)")
            .y_desc(panel.unit)
            .draw()?;
        for (index, curve) in panel.curves.iter().enumerate() {
            let hue = 0.68 * (1.0 - index as f64 / (panel.curves.len() - 1).max(1) as f64);
            let colour = if is_crowded { HSLColor(hue, 0.8, 0.42).to_rgba() } else { FEW_COLOURS[index].to_rgba() };
            let points =
                || (1..).zip(&curve.points).map(|(number, point)| ((number, point.value.max(0.01)), point.is_capped));
            let sample = move |(x, y)| PathElement::new([(x, y), (x + 16, y)], colour.stroke_width(3));
            chart
                .draw_series(LineSeries::new(points().map(|point| point.0), colour.stroke_width(2)))?
                .label(&curve.label)
                .legend(sample);
            chart.draw_series(
                points().filter(|point| point.1).map(|point| Cross::new(point.0, 5, BLACK.stroke_width(2))),
            )?;
        }
        Ok(chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font((FONT, 14))
            .background_style(WHITE.mix(0.85))
            .draw()?)
    })
}

/// A table of depth against depth, coloured by who came out ahead.
pub fn grids(grids: &[Grid]) -> Result<String, String> {
    sheet(grids, |area, grid| {
        let end = grid.scores.len() as f64 + 0.5;
        let mut chart = frame(area, &grid.title).build_cartesian_2d(0.5..end, 0.5..end)?;
        let whole = |depth: &f64| format!("{depth:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .label_style((FONT, 14))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("opponent's depth")
            .y_desc("depth")
            .draw()?;
        for (y, row) in (1..).map(f64::from).zip(&grid.scores) {
            for (x, [wins, draws, losses]) in (1..).map(f64::from).zip(row) {
                let colour = OUTCOME_COLOURS[(losses.cmp(wins) as i32 + 1) as usize];
                chart
                    .plotting_area()
                    .draw(&Rectangle::new([(x - 0.47, y - 0.46), (x + 0.47, y + 0.46)], colour.filled()))?;
                chart.plotting_area().draw(&Text::new(format!("{wins}/{draws}/{losses}"), (x, y), centred(15)))?;
            }
        }
        Ok(())
    })
}

/// For each depth, a bar split into wins, draws and losses.
pub fn bars(rows: &[(String, Vec<Score>)]) -> Result<String, String> {
    sheet(rows, |area, (title, scores)| {
        let games = scores.iter().map(|score| score.iter().sum()).max().unwrap_or(1_u64) as f64;
        let mut chart = frame(area, title).build_cartesian_2d(0.5..scores.len() as f64 + 0.5, 0.0..games * 1.08)?;
        let whole = |number: &f64| format!("{number:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh().label_style((FONT, 14)).x_label_formatter(&whole).y_label_formatter(&whole);
        mesh.x_desc("depth (green: wins, grey: draws, red: losses)").y_desc("games").draw()?;
        for (x, score) in (1..).map(f64::from).zip(scores) {
            let mut base = 0.0;
            for (&count, colour) in score.iter().zip(OUTCOME_COLOURS).filter(|(count, _)| **count > 0) {
                let top = base + count as f64;
                chart.plotting_area().draw(&Rectangle::new([(x - 0.4, base), (x + 0.4, top)], colour.filled()))?;
                // A sliver's number goes above it.
                let y = if top - base < games / 25.0 { top + games / 35.0 } else { (base + top) / 2.0 };
                chart.plotting_area().draw(&Text::new(count.to_string(), (x, y), centred(14)))?;
                base = top;
            }
        }
        Ok(())
    })
}
