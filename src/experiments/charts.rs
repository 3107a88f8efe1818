//! The experiments' charts, as SVG.

use anyhow::{Result, anyhow};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const PANEL_WIDTH: u32 = 560;
const FONT: &str = "sans-serif";
/// For wins, draws and losses.
const OUTCOME_COLOURS: [RGBColor; 3] = [RGBColor(120, 198, 150), RGBColor(226, 230, 235), RGBColor(240, 130, 120)];
/// From Okabe and Ito's palette, which the colour-blind can tell apart too.
const COLOURS: [RGBColor; 4] = [RGBColor(213, 94, 0), RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(0, 0, 0)];
/// The least value that a logarithmic scale shows.
const FLOOR: f64 = 1e-4;

type Area<'b> = DrawingArea<SVGBackend<'b>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// Wins, draws and losses.
pub type Wdl = [u64; 3];

pub struct DataPoint {
    pub value: f64,
    pub is_capped: bool,
}

/// A curve, with one value for each move of a game; or a bar, with one value.
pub struct Series {
    pub label: String,
    pub points: Vec<DataPoint>,
}

pub struct Panel {
    title: String,
    unit: &'static str,
    pub series: Vec<Series>,
}

impl Panel {
    pub fn new(title: String, unit: &'static str) -> Self {
        Self { title, unit, series: Vec::new() }
    }
}

pub struct Grid {
    pub title: String,
    pub scores: Vec<Vec<Wdl>>,
}

/// Draws the panels two to a row.
fn sheet<T>(panels: &[T], height: u32, draw: impl Fn(&Area, &T) -> Drawn) -> Result<String> {
    let (mut svg, rows) = (String::new(), panels.len().div_ceil(2));
    let fill = |svg: &mut String| -> Drawn {
        let root = SVGBackend::with_string(svg, (2 * PANEL_WIDTH, rows as u32 * height)).into_drawing_area();
        root.fill(&WHITE)?;
        root.split_evenly((rows, 2)).iter().zip(panels).try_for_each(|(area, panel)| draw(area, panel))?;
        Ok(root.present()?)
    };
    fill(&mut svg).map_err(|error| anyhow!("cannot draw a chart: {error}"))?;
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

fn aligned(side: HPos) -> TextStyle<'static> {
    centred(14).pos(Pos::new(side, VPos::Center))
}

/// The least and greatest value in the panels of this unit, which share a scale.
fn extent(panels: &[Panel], unit: &str) -> (f64, f64) {
    let series = panels.iter().filter(|panel| panel.unit == unit).flat_map(|panel| &panel.series);
    let values = series.flat_map(|series| &series.points).map(|point| point.value.max(FLOOR));
    values.fold((1.0, 1.0), |(low, high), value| (value.min(low), value.max(high)))
}

/// With commas between the thousands, or to three figures if it has a fraction.
fn figure(value: f64) -> String {
    if value < 100.0 && value.fract() != 0.0 {
        return format!("{value:.*}", (2.0 - value.max(FLOOR).log10().floor()) as usize);
    }
    let digits: Vec<char> = format!("{value:.0}").chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

fn tick(value: &f64) -> String {
    if *value < 1e5 { format!("{}", *value as f32) } else { format!("{value:.0e}") }
}

/// Values against move number, on a logarithmic scale.
pub fn curves(panels: &[Panel]) -> Result<String> {
    sheet(panels, 360, |area, panel| {
        let (low, high) = extent(panels, panel.unit);
        let moves = panel.series.iter().map(|curve| curve.points.len()).max().unwrap_or(1);
        let mut chart = frame(area, &panel.title).build_cartesian_2d(1..moves, (low / 1.5..high * 2.0).log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(TRANSPARENT).max_light_lines(1).bold_line_style(BLACK.mix(0.08)).label_style((FONT, 14));
        mesh.x_labels(moves).y_label_formatter(&tick);
        mesh.x_desc("move number (x marks a capped search)").y_desc(panel.unit).draw()?;
        for (curve, colour) in panel.series.iter().zip(COLOURS) {
            let points =
                || (1..).zip(&curve.points).map(|(number, point)| ((number, point.value.max(FLOOR)), point.is_capped));
            let sample = move |(x, y)| PathElement::new([(x, y), (x + 16, y)], colour.stroke_width(3));
            let line = LineSeries::new(points().map(|point| point.0), colour.stroke_width(2));
            chart.draw_series(line)?.label(&curve.label).legend(sample);
            let capped = points().filter(|point| point.1);
            chart.draw_series(capped.map(|point| Cross::new(point.0, 5, colour.stroke_width(2))))?;
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::UpperRight).label_font((FONT, 14)).margin(16).draw()?)
    })
}

/// A labelled bar for each series, from the top down, on a logarithmic scale.
pub fn bars(panels: &[Panel]) -> Result<String> {
    sheet(panels, 320, |area, panel| {
        let ((low, high), rows) = (extent(panels, panel.unit), panel.series.len() as f64);
        // The right-hand quarter is for the longest bar's figure.
        let (left, right) = (low / 2.0, high * (2.0 * high / low).powf(0.4));
        let mut builder = frame(area, &panel.title);
        let mut chart = builder.y_label_area_size(180).build_cartesian_2d((left..right).log_scale(), 0.0..rows)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh().y_labels(0).x_labels(5).x_label_formatter(&tick).label_style((FONT, 14));
        mesh.x_desc(format!("{}, on a logarithmic scale", panel.unit)).draw()?;
        for (y, bar) in (0..).map(|row| rows - 0.5 - f64::from(row)).zip(&panel.series) {
            let DataPoint { value, is_capped } = bar.points[0];
            let (end, text) = (value.max(FLOOR), format!("{}{}", if is_capped { "> " } else { "" }, figure(value)));
            let plot = chart.plotting_area();
            plot.draw(&Rectangle::new([(left, y - 0.35), (end, y + 0.35)], COLOURS[1].filled()))?;
            plot.draw(&(EmptyElement::at((end, y)) + Text::new(text, (6, 0), aligned(HPos::Left))))?;
            plot.draw(&(EmptyElement::at((left, y)) + Text::new(bar.label.clone(), (-6, 0), aligned(HPos::Right))))?;
        }
        Ok(())
    })
}

/// A table of depth against depth, coloured by who came out ahead.
pub fn grids(grids: &[Grid]) -> Result<String> {
    sheet(grids, 400, |area, grid| {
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

/// For each depth, a bar split into wins, draws and losses, with the three counts above it.
pub fn shares(rows: &[(String, Vec<Wdl>)]) -> Result<String> {
    sheet(rows, 440, |area, (title, scores)| {
        let games = scores.iter().map(|score| score.iter().sum()).max().unwrap_or(1_u64) as f64;
        let mut chart = frame(area, title).build_cartesian_2d(0.5..scores.len() as f64 + 0.5, 0.0..games * 1.3)?;
        let whole = |number: &f64| format!("{number:.0}");
        let count = |number: &f64| {
            if *number <= games && number.fract() == 0.0 { whole(number) } else { String::new() }
        };
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh().label_style((FONT, 14)).x_label_formatter(&whole).y_label_formatter(&count);
        mesh.set_tick_mark_size(LabelAreaPosition::Left, 3).x_desc("depth").y_desc("games").draw()?;
        let plot = chart.plotting_area();
        for (outcome, (name, colour)) in ["wins", "draws", "losses"].into_iter().zip(OUTCOME_COLOURS).enumerate() {
            let (y, half) = (games * (1.08 + 0.085 * outcome as f64), games * 0.036);
            plot.draw(&(EmptyElement::at((0.5, y)) + Text::new(name, (-6, 0), aligned(HPos::Right))))?;
            for (x, score) in (1..).map(f64::from).zip(scores) {
                let (base, count) = (score[..outcome].iter().sum::<u64>() as f64, score[outcome]);
                plot.draw(&Rectangle::new([(x - 0.4, base), (x + 0.4, base + count as f64)], colour.filled()))?;
                plot.draw(&Rectangle::new([(x - 0.4, y - half), (x + 0.4, y + half)], colour.mix(0.6).filled()))?;
                plot.draw(&Text::new(count.to_string(), (x, y), centred(14)))?;
            }
        }
        Ok(())
    })
}
