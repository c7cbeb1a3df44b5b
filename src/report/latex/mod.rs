//! LaTeX: booktabs tables that fit the 345 pt line of a plain article.
//!
//! A short report is one float, and a longer one stands in the text. Numbers longer than a line go
//! on in the next row, so no row is ever taller than a page.

mod escape;
mod grid;

use super::page::{Block, Fact, Kind, Page, Part, Room};
use super::wording::{printable, wrap};
use super::{PRODUCT, Style};
use escape::FOREIGN;

/// A line holds 74 digits of `\small` type.
const ROOM: Room = Room { width: 73, gap: 3, breaks_figures: true, measure: escape::width };
/// What a line of running text is sure to hold.
const TEXT_WIDTH: usize = 62;
/// The lines that a float may have, by a generous count, of the 50 of a page.
const TALLEST_FLOAT: usize = 48;
/// The lines that a table's rules and the space around it take.
const TABLE_FRAME: usize = 2;

pub(super) fn write(page: &Page, style: &Style) -> String {
    let command = style.command.as_deref().map(printable);
    let parts: Vec<Vec<Part>> = page.blocks.iter().map(parts).collect();
    let has_long_table = parts.iter().flatten().any(grid::is_long);
    let floats = !has_long_table && height(page, &parts, command.as_deref()) <= TALLEST_FLOAT;

    let mut lines = vec![format!("% {PRODUCT}")];
    lines.extend(command.iter().map(|command| format!("% {command}")));
    let packages = if has_long_table { "booktabs,longtable" } else { "booktabs" };
    lines.push(if style.standalone {
        format!("\\documentclass{{article}}\n\\usepackage{{{packages}}}\n\\begin{{document}}")
    } else {
        format!("% Needs \\usepackage{{{packages}}}.")
    });
    let preamble = lines.len();
    lines.push(if floats { "\\begin{table}[htbp]" } else { "\\par\\bigskip\\begingroup" }.into());
    lines.push("\\small\\raggedright".into());
    // A heading of two lines stays on the page of its table.
    lines.extend((!floats).then(|| "\\clubpenalty=10000 \\widowpenalty=10000".into()));
    lines.push(caption(page, command.as_deref(), floats));
    lines.extend(page.blocks.iter().zip(&parts).map(|(content, parts)| block(content, parts)));
    lines.push(paragraph(&match &command {
        Some(command) => format!("Computed by {PRODUCT}: {}", escape::code(command)),
        None => format!("Computed by {PRODUCT}."),
    }));
    lines.push(if floats { "\\end{table}" } else { "\\endgroup\\bigskip" }.into());
    lines.extend(style.standalone.then(|| "\\end{document}".into()));
    if lines[preamble..].iter().any(|line| line.contains(FOREIGN)) {
        lines.insert(preamble, fallback());
    }
    lines.join("\n") + "\n"
}

/// Shows the code of a character, unless the document has said how to show the character.
fn fallback() -> String {
    format!(
        "% With a font for all characters, put \\newcommand{FOREIGN}[2]{{#1}} in the preamble.\n\
         \\providecommand{FOREIGN}[2]{{{{[U+#2]}}}}"
    )
}

fn parts(block: &Block) -> Vec<Part> {
    match block {
        Block::Table(table) => table.fit(&ROOM),
        _ => Vec::new(),
    }
}

/// A generous count of the lines that the page takes.
fn height(page: &Page, parts: &[Vec<Part>], command: Option<&str>) -> usize {
    let lines = |text: &str| escape::width(text) / TEXT_WIDTH + 1;
    let prose = page.blocks.iter().map(|block| match block {
        Block::Heading(text) | Block::Note(text) => lines(text) + 1,
        Block::Facts(facts) => facts.iter().map(|fact| lines(&fact.value)).sum::<usize>() + 1,
        Block::Aligned(lines) => lines.len() + 1,
        Block::Table(_) => 0,
    });
    let tables =
        parts.iter().flatten().map(|part| match part.rows.iter().any(|row| row.len() > 1) {
            true => grid::lines(part) + part.rows.len() / 2 + TABLE_FRAME,
            false => grid::lines(part) + TABLE_FRAME,
        });
    lines(&page.caption()) + command.map_or(0, lines) + 3 + prose.chain(tables).sum::<usize>()
}

fn caption(page: &Page, command: Option<&str>, floats: bool) -> String {
    let text = escape::prose(&page.caption(), Kind::Words).replacen(" For n ", " For $n$ ", 1);
    let label = command.map(|command| format!("\\label{{tab:{}}}", key(command)));
    let entry = escape::cell(&wrap(&page.title, TEXT_WIDTH)[0], Kind::Words);
    // Outside a float, `\caption` must be told what it heads.
    let kind = if floats { "" } else { "\\expandafter\\def\\csname @captype\\endcsname{table}\n" };
    format!(
        "{kind}\\caption[{entry}]{{\\raggedright {text}}}%\n{}\\nopagebreak",
        label.unwrap_or_default()
    )
}

/// The words of the command that tell one table from another: `piles-60`.
fn key(command: &str) -> String {
    let noise = ["exactdeal", "format", "latex", "standalone"];
    let spelt = [("<", " lt "), (">", " gt "), ("!", " not ")]
        .iter()
        .fold(command.to_owned(), |text, (sign, name)| text.replace(sign, name));
    let words = spelt.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty() && !noise.contains(word)).collect::<Vec<_>>().join("-")
}

fn block(block: &Block, parts: &[Part]) -> String {
    let spaced = |lines: Vec<String>| format!("\\medskip\n{}", lines.join("\n"));
    match block {
        Block::Heading(text) => {
            format!("\\bigskip\\textbf{{{}}}\\par\\nopagebreak", escape::prose(text, Kind::Figures))
        }
        Block::Facts(facts) => spaced(facts.iter().map(fact).collect()),
        Block::Table(_) => parts.iter().map(grid::write).collect::<Vec<_>>().join("\n"),
        Block::Note(text) => paragraph(&escape::prose(text, Kind::Figures)),
        Block::Aligned(lines) => {
            spaced(lines.iter().map(|line| escape::aligned(line) + "\\par").collect())
        }
    }
}

fn paragraph(latex: &str) -> String {
    format!("\\medskip {latex}\\par")
}

fn fact(Fact { label, value, kind }: &Fact) -> String {
    let value = match value.split_once('/') {
        // Among hundreds of digits a slash is hard to find, unless it ends a line.
        Some((above, below)) if *kind == Kind::Figures && value.len() > TEXT_WIDTH => {
            [above, below].map(|digits| escape::prose(digits, *kind)).join("/\\newline\n")
        }
        _ => escape::prose(value, *kind),
    };
    format!("\\hangindent=1.5em \\textit{{{}:}} {value}\\par", escape::cell(label, Kind::Words))
}
