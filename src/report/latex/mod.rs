//! LaTeX: booktabs tables that fit the 345 pt line of a plain article.
//!
//! A short report is one float. A longer one stands in the text, as `longtable`s that break across
//! pages. Numbers longer than a line go on in the next row, so no row is ever taller than a page.

mod escape;

use super::page::{Block, Fact, Kind, Page, Part, Room};
use super::wording::{printable, wrap};
use super::{PRODUCT, Style};

/// A line holds 74 digits of `\small` type; the rest is a margin for wider fonts.
const ROOM: Room = Room { width: 70, gap: 3, breaks_figures: true, measure: escape::width };
/// The lines that a float may have, well within the 50 of a page.
const TALLEST_FLOAT: usize = 42;
/// The lines that the rules and the space around a table take.
const TABLE_FRAME: usize = 2;

pub(super) fn write(page: &Page, style: &Style) -> String {
    let command = style.command.as_deref().map(printable);
    let floats = height(page, command.as_deref()) <= TALLEST_FLOAT;
    let packages = if floats { "booktabs" } else { "booktabs,longtable" };
    let mut lines = vec![format!("% {PRODUCT}")];
    lines.extend(command.iter().map(|command| format!("% {command}")));
    if style.standalone {
        lines.push(format!("\\documentclass{{article}}\n\\usepackage{{{packages}}}"));
        lines.push("\\begin{document}".into());
    } else {
        lines.push(format!("% Needs \\usepackage{{{packages}}}."));
    }
    lines.push(if floats { "\\begin{table}[htbp]" } else { "\\par\\bigskip\\begingroup" }.into());
    lines.push("\\small\\raggedright".into());
    lines.push(caption(page, floats));
    lines.extend(page.blocks.iter().map(|block| self::block(block, floats)));
    lines.push(match &command {
        Some(command) => paragraph(&format!("Computed by {PRODUCT}: {}", escape::code(command))),
        None => paragraph(&format!("Computed by {PRODUCT}.")),
    });
    lines.push(if floats { "\\end{table}" } else { "\\endgroup\\bigskip" }.into());
    lines.extend(style.standalone.then(|| "\\end{document}".into()));
    lines.join("\n") + "\n"
}

/// A generous count of the lines that the page takes.
fn height(page: &Page, command: Option<&str>) -> usize {
    let lines = |text: &str| escape::width(text) / (ROOM.width - 10) + 1;
    let block = |block: &Block| match block {
        Block::Heading(text) | Block::Note(text) => lines(text) + 1,
        Block::Facts(facts) => facts.iter().map(|fact| lines(&fact.value)).sum::<usize>() + 1,
        Block::Table(table) => {
            let body = |part: &Part| part.rows.iter().map(Vec::len).sum::<usize>();
            let parts = table.fit(&ROOM);
            parts.iter().map(|part| part.head.len() + body(part) + TABLE_FRAME).sum()
        }
        Block::Aligned(lines) => lines.len() + 1,
    };
    let frame = lines(&page.caption()) + command.map_or(0, lines) + 3;
    frame + page.blocks.iter().map(block).sum::<usize>()
}

/// `\caption` needs to be told that it heads a table where no float says so.
fn caption(page: &Page, floats: bool) -> String {
    let text = escape::words(&page.caption());
    let entry = escape::words(&wrap(&page.title, ROOM.width)[0]);
    let kind = if floats { "" } else { "\\expandafter\\def\\csname @captype\\endcsname{table}\n" };
    format!("{kind}\\caption[{entry}]{{\\raggedright {text}}}\\nopagebreak")
}

fn block(block: &Block, floats: bool) -> String {
    match block {
        Block::Heading(text) => {
            format!("\\bigskip\\noindent\\textbf{{{}}}\\par\\nopagebreak", escape::words(text))
        }
        Block::Facts(facts) => {
            format!("\\medskip\n{}", facts.iter().map(fact).collect::<Vec<_>>().join("\n"))
        }
        Block::Table(table) => {
            let parts: Vec<_> = table.fit(&ROOM).iter().map(|part| grid(part, floats)).collect();
            parts.join("\n")
        }
        Block::Note(text) => paragraph(&escape::words(text)),
        Block::Aligned(lines) => {
            let line = |line: &String| format!("\\noindent{}\\par", escape::aligned(line));
            format!("\\medskip\n{}", lines.iter().map(line).collect::<Vec<_>>().join("\n"))
        }
    }
}

fn paragraph(latex: &str) -> String {
    format!("\\medskip\\noindent {latex}\\par")
}

fn fact(fact: &Fact) -> String {
    let (label, value) = (escape::words(&fact.label), cell(&fact.value, fact.kind));
    format!("\\noindent\\hangindent=1.5em \\textit{{{label}:}} {value}\\par")
}

fn cell(text: &str, kind: Kind) -> String {
    match kind {
        Kind::Words => escape::words(text),
        Kind::Figures => escape::figures(text),
    }
}

fn grid(part: &Part, floats: bool) -> String {
    let is_broken = part.rows.iter().any(|row| row.len() > 1);
    // The lines of a broken number read from the left, as text does.
    let alignment = |(column, kind): (usize, &Kind)| match kind {
        Kind::Figures if column == 0 || !is_broken => 'r',
        _ => 'l',
    };
    let columns: String = part.kinds.iter().enumerate().map(alignment).collect();
    let line = |cells: &Vec<String>| {
        let cells: Vec<_> =
            cells.iter().zip(&part.kinds).map(|(text, &kind)| cell(text, kind)).collect();
        format!("{} \\\\\n", cells.join(" & "))
    };
    let head: String = part.head.iter().map(line).collect();
    let rows: Vec<String> = part.rows.iter().map(|row| row.iter().map(line).collect()).collect();
    let body = rows.join(if is_broken { "\\addlinespace\n" } else { "" });
    let top = format!("{{@{{}}{columns}@{{}}}}\n\\toprule\n{head}\\midrule\n");
    if floats {
        format!(
            "\\medskip{{\\centering\\begin{{tabular}}{top}{body}\\bottomrule\n\\end{{tabular}}\\par}}"
        )
    } else {
        // Each longtable takes a number, but they all share the caption's.
        format!(
            "\\addtocounter{{table}}{{-1}}\n\\begin{{longtable}}{top}\\endhead\n\
             \\bottomrule\n\\endfoot\n{body}\\end{{longtable}}"
        )
    }
}
