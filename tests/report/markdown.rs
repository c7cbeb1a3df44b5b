//! Markdown, through a parser with GitHub's extensions.

use exactdeal::report::{self, Format};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::samples::{self, NAMES, full, named, style};

fn events(markdown: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    Parser::new_ext(markdown, extensions)
}

/// The text of each table cell.
fn cells(markdown: &str) -> Vec<String> {
    let (mut cells, mut open) = (Vec::new(), String::new());
    for event in events(markdown) {
        match event {
            Event::Start(Tag::TableCell) => open.clear(),
            Event::Text(text) => open += &text,
            Event::End(TagEnd::TableCell) => cells.push(open.clone()),
            _ => {}
        }
    }
    cells
}

#[test]
fn every_report_has_a_table_and_no_stray_markup() {
    for sample in samples::all() {
        for markdown in
            [sample.written(Format::Markdown), sample.render(&full(Format::Markdown, 30))]
        {
            assert!(!cells(&markdown).is_empty(), "{}", sample.name);
            for event in events(&markdown) {
                let is_expected = match &event {
                    Event::Start(tag) => {
                        !matches!(tag, Tag::Emphasis | Tag::Link { .. } | Tag::HtmlBlock)
                    }
                    Event::Text(text) => !text.starts_with("| "),
                    other => matches!(other, Event::End(_)),
                };
                assert!(is_expected, "{}: {event:?}", sample.name);
            }
        }
    }
}

#[test]
fn a_table_holds_the_law() {
    let cells = cells(&named("piles 2").written(Format::Markdown));
    assert_eq!(cells[..6], ["peak", "ways", "fraction", "chance", "at least", "1 in"]);
    assert_eq!(cells[6..12], ["1", "1", "1/35", "0.02857143", "1.00000000", "35"]);
}

#[test]
fn names_stay_text() {
    let cells =
        cells(&report::render_deck(&samples::awkward_deck(), &style(Format::Markdown)).unwrap());
    for name in NAMES {
        assert!(cells.iter().any(|cell| cell == name), "{name}");
    }
}

#[test]
fn the_caption_and_the_command_say_how_to_get_it_again() {
    let command = "exactdeal hand 'count(\"```\")' --format markdown";
    let mut style = style(Format::Markdown);
    style.command = Some(command.into());
    let markdown = named("piles 2").render(&style);
    let caption = markdown.lines().next().unwrap();
    assert!(caption.contains("2 values with 4 copies each") && caption.contains("rational"));
    assert!(markdown.contains(env!("CARGO_PKG_VERSION")));
    assert!(events(&markdown).any(|event| event == Event::Text(format!("{command}\n").into())));
}
