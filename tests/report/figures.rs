//! Figures, read back as XML.

use exactdeal::report;
use roxmltree::{Document, Node};

use crate::samples::{self, named};

fn plot(name: &str, log: bool) -> String {
    let sample = named(name);
    report::plot(&sample.answers, sample.check.as_ref(), log).unwrap()
}

fn elements<'a>(svg: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn labels(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    elements(&svg, "text").map(|node| node.text().unwrap().trim().to_owned()).collect()
}

/// The first two rectangles are the background and the legend's.
fn bar_heights(svg: &str) -> Vec<f64> {
    let svg = Document::parse(svg).unwrap();
    elements(&svg, "rect").skip(2).map(|bar| number(bar, "height")).collect()
}

#[test]
fn every_figure_stays_on_its_canvas() {
    for sample in samples::all() {
        for log in [false, true] {
            if log && sample.name == "certified event" {
                continue;
            }
            let text = plot(sample.name, log);
            assert_eq!(text, plot(sample.name, log));
            let svg = Document::parse(&text).unwrap();
            for (tag, across, up) in
                [("text", "x", "y"), ("rect", "x", "y"), ("circle", "cx", "cy")]
            {
                for node in elements(&svg, tag) {
                    let is_inside = (0.0..=2560.0).contains(&number(node, across))
                        && (0.0..=1760.0).contains(&number(node, up));
                    assert!(is_inside, "{}: {node:?}", sample.name);
                }
            }
        }
    }
}

#[test]
fn bars_are_as_tall_as_their_chances() {
    let [low, high] = bar_heights(&plot("piles 2", false))[..] else { panic!("two bars") };
    assert!((low - high / 34.0).abs() <= 1.0, "{low} and {high}");
}

#[test]
fn a_logarithmic_axis_reaches_below_f64() {
    assert!(labels(&plot("below f64", true)).contains(&"10⁻⁴⁰⁰".into()));
    let heights = bar_heights(&plot("piles 40", true));
    assert!(heights.len() == 40 && heights[0] > 0.0 && heights[..30].is_sorted());
}

#[test]
fn axes_are_labelled_and_ticked_at_whole_numbers() {
    let law = labels(&plot("piles 2", false));
    for label in ["peak number of piles", "chance", "1", "2"] {
        assert!(law.contains(&label.into()), "{label} in {law:?}");
    }
    assert!(!law.contains(&"1.5".into()));
    let range = labels(&plot("socks", false));
    assert!(range.contains(&"number of values, n".into()));
    assert!(range.contains(&"mean peak number of piles".into()));
}

#[test]
fn simulations_estimates_and_claims_are_in_the_legend() {
    for (name, legend) in [
        ("flushes", "simulation (10,000 deals, 95% interval)"),
        ("estimate", "estimate (1000 deals, 95% interval)"),
        ("counts", "claim"),
        ("table", "claim"),
    ] {
        assert!(labels(&plot(name, false)).contains(&legend.into()), "{name}");
    }
}

#[test]
fn a_query_stays_text() {
    assert!(labels(&plot("odd query", false))[0].contains("a_b & 5% #1 $x <y> z"));
}
