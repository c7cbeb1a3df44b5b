//! A figure as SVG. Its series differ in shape and in lightness, so they survive printing in grey.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::series::Point;
use super::{Figure, Series};
use crate::report::wording::wrap;

/// Plotters places everything on whole pixels, which makes curves wobble. So it draws this many
/// times larger than the SVG is shown.
const PX: i32 = 4;
const SIZE: (i32, i32) = (640, 440);
const MARGIN: i32 = 12 * PX;
const HAIRLINE: u32 = PX as u32;
const LINE_HEIGHT: i32 = 21 * PX;
/// The width of a digit, and more than that of an average letter.
const CHARACTER_WIDTH: i32 = 9 * PX;
const LABELS: Type = Type { size: 70, line_height: LINE_HEIGHT, columns: 70 };
const SMALL_PRINT: Type = Type { size: 54, line_height: 15 * PX, columns: 96 };
/// With more points than this, marks and outlines would run together.
const CROWDED: usize = 60;

const INK: RGBColor = RGBColor(31, 64, 104);
const FILL: RGBColor = RGBColor(176, 201, 226);
/// For bars without an outline.
const DARK_FILL: RGBColor = RGBColor(132, 164, 200);
const GRID: RGBColor = RGBColor(225, 225, 225);
const CLAIM: RGBColor = RGBColor(176, 48, 24);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Pixel = (i32, i32);

struct Type {
    size: i32,
    line_height: i32,
    /// The characters that fit across the figure.
    columns: usize,
}

#[derive(Clone, Copy)]
enum Mark {
    Bar,
    Curve,
    Ring,
    Cross,
}

pub(super) fn svg(figure: &Figure) -> String {
    let mut svg = String::new();
    let canvas = ((SIZE.0 * PX) as u32, (SIZE.1 * PX) as u32);
    draw(&SVGBackend::with_string(&mut svg, canvas).into_drawing_area(), figure)
        .expect("drawing into a string cannot fail");
    let size = |scale| format!("width=\"{}\" height=\"{}\"", SIZE.0 * scale, SIZE.1 * scale);
    svg.replacen(&size(PX), &size(1), 1)
}

fn draw(area: &Area, figure: &Figure) -> Drawn {
    area.fill(&WHITE)?;
    let main = if figure.half_bar.is_some() { Mark::Bar } else { Mark::Curve };
    let layers =
        [(&figure.answer, main), (&figure.simulation, Mark::Ring), (&figure.claim, Mark::Cross)];
    let left = LINE_HEIGHT + MARGIN + CHARACTER_WIDTH * (figure.up.widest_tick() as i32 + 1);
    let top = header(area, figure)?;
    legend(area, &layers, (MARGIN + left, top + LINE_HEIGHT / 2))?;

    let mut chart = ChartBuilder::on(area)
        .margin(MARGIN)
        .margin_top(top + LINE_HEIGHT + MARGIN / 2)
        .margin_right(MARGIN + CHARACTER_WIDTH * figure.across.widest_tick() as i32 / 2)
        .x_label_area_size(2 * LINE_HEIGHT + MARGIN / 2)
        .y_label_area_size(left)
        .build_cartesian_2d(figure.across.clone(), figure.up.clone())?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .bold_line_style(GRID.stroke_width(HAIRLINE))
        .axis_style(BLACK.stroke_width(HAIRLINE))
        .set_all_tick_mark_size(4 * PX)
        .label_style(LABELS.font())
        .x_desc(LABELS.lines(&figure.across.label, 1).concat())
        .y_desc(&figure.up.label)
        .draw()?;

    let pixel = |across: f64, height: f64| chart.backend_coord(&(across, height));
    for (series, mark) in layers {
        plot(area, figure, series, mark, &pixel)?;
    }
    area.present()
}

impl Type {
    fn font(&self) -> TextStyle<'static> {
        ("sans-serif", self.size).into_font().color(&BLACK)
    }

    /// At most `most` lines, the last with an ellipsis if the text goes on.
    fn lines(&self, text: &str, most: usize) -> Vec<String> {
        let mut lines = wrap(text, self.columns);
        lines.retain(|line| !line.is_empty());
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1] += " …";
        }
        lines
    }
}

/// Returns the height that it takes.
fn header(area: &Area, figure: &Figure) -> Drawn<i32> {
    let mut top = MARGIN;
    let paragraphs =
        [(&figure.title, LABELS, 3), (&figure.setting, LABELS, 2), (&figure.rules, SMALL_PRINT, 4)];
    for (text, kind, most) in paragraphs {
        let centred = kind.font().pos(Pos::new(HPos::Center, VPos::Top));
        for line in kind.lines(text, most) {
            area.draw_text(&line, &centred, (SIZE.0 * PX / 2, top))?;
            top += kind.line_height;
        }
    }
    Ok(top + MARGIN / 2)
}

fn legend(area: &Area, layers: &[(&Series, Mark)], (left, y): Pixel) -> Drawn {
    const KEY: i32 = 16 * PX;
    let shown = || layers.iter().filter(|(series, _)| !series.points.is_empty());
    let width = |series: &Series| KEY + 3 * MARGIN + 15 * PX * series.legend.len() as i32 / 2;
    let mut x = left
        .min(SIZE.0 * PX + MARGIN - shown().map(|(series, _)| width(series)).sum::<i32>())
        .max(0);
    let style = LABELS.font().pos(Pos::new(HPos::Left, VPos::Center));
    for (series, mark) in shown() {
        match mark {
            Mark::Bar => bar(area, [(x, y - 6 * PX), (x + KEY, y + 6 * PX)], true)?,
            Mark::Curve => curve(area, vec![(x, y), (x + KEY, y)])?,
            Mark::Ring | Mark::Cross => symbol(area, *mark, (x + KEY / 2, y), false)?,
        }
        area.draw_text(&series.legend, &style, (x + KEY + MARGIN / 2, y))?;
        x += width(series);
    }
    Ok(())
}

fn plot(
    area: &Area,
    figure: &Figure,
    series: &Series,
    mark: Mark,
    pixel: &impl Fn(f64, f64) -> Pixel,
) -> Drawn {
    let across = |point: &Point| figure.across.coordinate(point.place);
    let centre = |point: &Point| pixel(across(point), point.height);
    let is_crowded = figure.answer.points.len() > CROWDED;
    if let Mark::Curve = mark {
        curve(area, series.points.iter().map(centre).collect())?;
    }
    for point in &series.points {
        if let (Mark::Bar, Some(half)) = (mark, figure.half_bar) {
            // Crowded bars overlap, as gaps of a pixel or none would make stripes.
            let (half, overlap) = if is_crowded { (half * 1.25, PX) } else { (half, 0) };
            let (left, top) = pixel(across(point) - half, point.height);
            let (right, bottom) = pixel(across(point) + half, figure.up.span.start);
            bar(area, [(left, top), (right.max(left + PX) + overlap, bottom)], !is_crowded)?;
        }
        if let Some(interval) = point.interval {
            whisker(area, interval.map(|end| pixel(across(point), end)), is_crowded)?;
        }
        symbol(area, mark, centre(point), is_crowded)?;
    }
    Ok(())
}

fn bar(area: &Area, corners: [Pixel; 2], is_outlined: bool) -> Drawn {
    let shade = if is_outlined { FILL } else { DARK_FILL };
    area.draw(&Rectangle::new(corners, shade.filled()))?;
    if is_outlined {
        // Plotters' SVG backend ignores the stroke width of a rectangle.
        let [(left, top), (right, bottom)] = corners;
        let outline = [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)];
        area.draw(&PathElement::new(outline, INK.stroke_width(HAIRLINE)))?;
    }
    Ok(())
}

fn curve(area: &Area, path: Vec<Pixel>) -> Drawn {
    area.draw(&PathElement::new(path, INK.stroke_width(2 * HAIRLINE)))
}

/// An interval too short to see is left out.
fn whisker(area: &Area, [(x, bottom), (_, top)]: [Pixel; 2], is_crowded: bool) -> Drawn {
    if bottom - top < 2 * PX {
        return Ok(());
    }
    let cap = if is_crowded { PX } else { 4 * PX };
    let caps = [top, bottom].map(|y| [(x - cap, y), (x + cap, y)]);
    let mut strokes = caps.into_iter().chain([[(x, top), (x, bottom)]]);
    strokes
        .try_for_each(|stroke| area.draw(&PathElement::new(stroke, BLACK.stroke_width(HAIRLINE))))
}

fn symbol(area: &Area, mark: Mark, centre: Pixel, is_crowded: bool) -> Drawn {
    let size = if is_crowded { 2 * PX } else { 3 * PX };
    match mark {
        Mark::Curve if !is_crowded => area.draw(&Circle::new(centre, size, INK.filled())),
        Mark::Bar | Mark::Curve => Ok(()),
        Mark::Ring => {
            area.draw(&Circle::new(centre, size, WHITE.filled()))?;
            area.draw(&Circle::new(centre, size, BLACK.stroke_width(3 * HAIRLINE / 2)))
        }
        Mark::Cross => {
            area.draw(&Cross::new(centre, size + 2 * PX, CLAIM.stroke_width(2 * HAIRLINE)))
        }
    }
}
