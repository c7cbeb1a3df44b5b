//! A figure as SVG. Its series differ in shape and in lightness, so they survive printing in grey.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::series::Point;
use super::{Figure, Series};
use crate::report::wording::wrap;

/// Plotters places everything on whole pixels, so it draws at twice the size that the SVG declares.
const CANVAS: (u32, u32) = (1440, 960);
const MARGIN: i32 = 24;
const LINE_HEIGHT: i32 = 42;
const FONT_SIZE: i32 = 35;
/// A generous width for one character.
const CHARACTER_WIDTH: i32 = 16;
const CHARACTERS_PER_LINE: usize = 80;
/// With more points than this, marks and outlines would run together.
const CROWDED: usize = 60;

const INK: RGBColor = RGBColor(31, 64, 104);
const FILL: RGBColor = RGBColor(176, 201, 226);
const GRID: RGBColor = RGBColor(225, 225, 225);
const CLAIM: RGBColor = RGBColor(176, 48, 24);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Pixel = (i32, i32);

#[derive(Clone, Copy)]
enum Mark {
    Bar,
    Curve,
    Ring,
    Cross,
}

pub(super) fn svg(figure: &Figure) -> String {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, CANVAS).into_drawing_area(), figure)
        .expect("drawing into a string cannot fail");
    let size = |scale| format!("width=\"{}\" height=\"{}\"", CANVAS.0 / scale, CANVAS.1 / scale);
    svg.replacen(&size(1), &size(2), 1)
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
        .bold_line_style(GRID.stroke_width(2))
        .axis_style(BLACK.stroke_width(2))
        .set_all_tick_mark_size(9)
        .label_style(font())
        .x_desc(lines(&figure.across.label, 1).concat())
        .y_desc(&figure.up.label)
        .draw()?;

    let pixel = |across: f64, height: f64| chart.backend_coord(&(across, height));
    for (series, mark) in layers {
        plot(area, figure, series, mark, &pixel)?;
    }
    area.present()
}

fn font() -> TextStyle<'static> {
    ("sans-serif", FONT_SIZE).into_font().color(&BLACK)
}

/// At most `most` lines, the last with an ellipsis if the text goes on.
fn lines(text: &str, most: usize) -> Vec<String> {
    let mut lines = wrap(text, CHARACTERS_PER_LINE);
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1] += " …";
    }
    lines
}

/// Returns the height that it takes.
fn header(area: &Area, figure: &Figure) -> Result<i32, DrawingAreaErrorKind<std::io::Error>> {
    let centred = font().pos(Pos::new(HPos::Center, VPos::Top));
    let mut top = MARGIN;
    for line in lines(&figure.title, 2).iter().chain(&lines(&figure.setting, 2)) {
        area.draw_text(line, &centred, (CANVAS.0 as i32 / 2, top))?;
        top += LINE_HEIGHT;
    }
    Ok(top + MARGIN / 2)
}

fn legend(area: &Area, layers: &[(&Series, Mark)], (mut x, y): Pixel) -> Drawn {
    for (series, mark) in layers.iter().filter(|(series, _)| !series.points.is_empty()) {
        let centre = (x + 18, y);
        match mark {
            Mark::Bar => bar(area, [(x + 4, y - 12), (x + 32, y + 12)], true)?,
            Mark::Curve => curve(area, vec![(x, y), (x + 36, y)])?,
            Mark::Ring | Mark::Cross => symbol(area, *mark, centre, false)?,
        }
        let style = font().pos(Pos::new(HPos::Left, VPos::Center));
        area.draw_text(&series.legend, &style, (x + 46, y))?;
        x += 46 + CHARACTER_WIDTH * (series.legend.len() as i32 + 1);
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
            // Crowded bars touch, as gaps of a pixel or none would make stripes.
            let half = if is_crowded { half * 1.25 } else { half };
            let (left, top) = pixel(across(point) - half, point.height);
            let (right, bottom) = pixel(across(point) + half, figure.up.span.start);
            bar(area, [(left, top), (right.max(left + 2), bottom)], !is_crowded)?;
        }
        if let Some(interval) = point.interval {
            whisker(area, interval.map(|end| pixel(across(point), end)), is_crowded)?;
        }
        symbol(area, mark, centre(point), is_crowded)?;
    }
    Ok(())
}

fn bar(area: &Area, corners: [Pixel; 2], is_outlined: bool) -> Drawn {
    let shade = if is_outlined { FILL } else { RGBColor(132, 164, 200) };
    area.draw(&Rectangle::new(corners, shade.filled()))?;
    if is_outlined {
        // Plotters' SVG backend ignores the stroke width of a rectangle.
        let [(left, top), (right, bottom)] = corners;
        let outline = [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)];
        area.draw(&PathElement::new(outline, INK.stroke_width(2)))?;
    }
    Ok(())
}

fn curve(area: &Area, path: Vec<Pixel>) -> Drawn {
    area.draw(&PathElement::new(path, INK.stroke_width(4)))
}

/// An interval too short to see is left out.
fn whisker(area: &Area, [(x, bottom), (_, top)]: [Pixel; 2], is_crowded: bool) -> Drawn {
    if bottom - top < 3 {
        return Ok(());
    }
    let cap = if is_crowded { 2 } else { 9 };
    let caps = [top, bottom].map(|y| [(x - cap, y), (x + cap, y)]);
    let mut strokes = caps.into_iter().chain([[(x, top), (x, bottom)]]);
    strokes.try_for_each(|stroke| area.draw(&PathElement::new(stroke, BLACK.stroke_width(2))))
}

fn symbol(area: &Area, mark: Mark, centre: Pixel, is_crowded: bool) -> Drawn {
    let size = if is_crowded { 4 } else { 7 };
    match mark {
        Mark::Curve if !is_crowded => area.draw(&Circle::new(centre, size, INK.filled())),
        Mark::Bar | Mark::Curve => Ok(()),
        Mark::Ring => {
            area.draw(&Circle::new(centre, size - 1, WHITE.filled()))?;
            area.draw(&Circle::new(centre, size - 1, BLACK.stroke_width(3)))
        }
        Mark::Cross => area.draw(&Cross::new(centre, size + 4, CLAIM.stroke_width(4))),
    }
}
