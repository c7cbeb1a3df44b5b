//! One table, as a `tabular` or, if it is tall, as a `longtable` that breaks across pages.

use super::escape;
use crate::report::page::{Kind, Part};

/// The lines of the tallest table that is kept on one page.
const TALLEST_TABULAR: usize = 32;
/// The lines of the tallest row that is kept on one page.
const TALLEST_UNBROKEN_ROW: usize = 12;

pub(super) fn lines(part: &Part) -> usize {
    part.head.len() + part.rows.iter().map(Vec::len).sum::<usize>()
}

pub(super) fn is_long(part: &Part) -> bool {
    lines(part) > TALLEST_TABULAR
}

pub(super) fn write(part: &Part) -> String {
    let is_broken = part.rows.iter().any(|row| row.len() > 1);
    let breaks = |column: usize| {
        part.rows.iter().any(|row| row.get(1).is_some_and(|line| !line[column].is_empty()))
    };
    // The lines of a broken number read from the left, as text does.
    let alignment = |(column, kind): (usize, &Kind)| match kind {
        Kind::Figures if !breaks(column) => 'r',
        _ => 'l',
    };
    let columns: String = part.kinds.iter().enumerate().map(alignment).collect();
    let head = format!("\\toprule\n{}\\midrule\n", row(part, &part.head));
    let rows: Vec<_> = part.rows.iter().map(|lines| row(part, lines)).collect();
    let body = rows.join(if is_broken { "\\addlinespace\n" } else { "" });
    if !is_long(part) {
        return format!(
            "\\medskip{{\\centering\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\
             {head}{body}\\bottomrule\n\\end{{tabular}}\\par}}"
        );
    }
    // A longtable takes a number, but it shares the caption's. Its killed rows are only measured,
    // so that the head lines up with the body on the first run.
    let widest = [escape::width, str::len].map(|measure| widest(part, measure) + " \\kill\n");
    format!(
        "\\addtocounter{{table}}{{-1}}\n\\begin{{longtable}}{{@{{}}{columns}@{{}}}}\n\
         {}{head}\\endhead\n\\bottomrule\n\\endfoot\n{body}\\end{{longtable}}",
        widest.concat()
    )
}

fn row(part: &Part, lines: &[Vec<String>]) -> String {
    let stays_whole = is_long(part) && lines.len() <= TALLEST_UNBROKEN_ROW;
    let lines: Vec<_> = lines.iter().map(|cells| line(part, cells.iter())).collect();
    lines.join(if stays_whole { " \\\\*\n" } else { " \\\\\n" }) + " \\\\\n"
}

fn line<'a>(part: &Part, cells: impl Iterator<Item = &'a String>) -> String {
    let cells = cells.zip(&part.kinds).map(|(text, &kind)| escape::cell(text, kind));
    cells.collect::<Vec<_>>().join(" & ")
}

fn widest(part: &Part, measure: fn(&str) -> usize) -> String {
    let widest_in = |column: usize| {
        let cells = part.rows.iter().flatten().map(|line| &line[column]);
        cells.max_by_key(|cell| measure(cell))
    };
    line(part, (0..part.kinds.len()).filter_map(widest_in))
}
