//! `fraction`, `decimal` and `bfile`, and the options that cannot go together.

use exactdeal::check::Term;
use exactdeal::report::{self, Format, Style};
use exactdeal::{Error, Limit};

use crate::samples::{self, named, style};

fn bfile(term: Term) -> Style {
    let mut style = style(Format::Bfile);
    style.term = Some(term);
    style
}

fn refusal(sample: &str, style: &Style) -> Error {
    report::render(&named(sample).answers, None, style).unwrap_err()
}

#[test]
fn a_bare_format_has_one_line_for_each_answer() {
    assert_eq!(named("piles 2").written(Format::Fraction), "69/35\n");
    assert_eq!(named("piles 2").written(Format::Decimal), "1.97142857\n");
    assert_eq!(named("table").written(Format::Fraction), "1\n5/3\n7/3\n");
    assert_eq!(
        named("certified").written(Format::Decimal),
        named("piles 40").written(Format::Decimal)
    );
}

#[test]
fn a_bfile_has_only_terms_even_beside_a_check() {
    // The means are 1, 5/3 and 7/3, over 1, 3 and 15 pairings.
    assert_eq!(named("table").render(&bfile(Term::Unreduced)), "1 1\n2 5\n3 35\n");
    assert_eq!(named("table").render(&bfile(Term::Numerator)), "1 1\n2 5\n3 7\n");
    assert_eq!(named("table").render(&bfile(Term::Denominator)), "1 1\n2 3\n3 3\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    for (sample, style, cause) in [
        ("estimate", style(Format::Fraction), "needs an exact answer"),
        ("certified", bfile(Term::Numerator), "needs an exact answer"),
        ("until", bfile(Term::Numerator), "numbers its lines"),
        ("per suit", style(Format::Decimal), "--per-suit"),
        ("piles 2", style(Format::Bfile), "--term"),
        ("piles 2", samples::full(Format::Json, 8), "--full"),
    ] {
        let error = refusal(sample, &style);
        assert!(
            matches!(error, Error::BadInput { .. }) && error.to_string().contains(cause),
            "{error}"
        );
    }
    let mut standalone = style(Format::Markdown);
    standalone.standalone = true;
    assert!(standalone.validate().unwrap_err().to_string().contains("--format latex"));
    assert!(report::render(&[], None, &Style::default()).is_err());
    assert!(report::render_deck(&samples::awkward_deck(), &style(Format::Fraction)).is_err());
}

#[test]
fn unsettled_digits_are_past_a_limit() {
    let mut style = style(Format::Decimal);
    style.digits = 40;
    assert!(matches!(
        refusal("certified", &style),
        Error::PastLimit { limit: Limit::Precision, .. }
    ));
    style.digits = u32::MAX;
    assert!(matches!(refusal("piles 2", &style), Error::PastLimit { limit: Limit::Size, .. }));
}

#[test]
fn verdicts_tell_what_a_bare_format_cannot() {
    let verdicts = |name, format| {
        let sample = named(name);
        report::verdicts(&sample.answers, sample.check.as_ref(), &style(format))
    };
    assert_eq!(verdicts("piles 2", Format::Decimal), "");
    assert_eq!(verdicts("wrong number", Format::Text), "");
    assert!(verdicts("wrong number", Format::Decimal).contains("wrong."));
    assert!(verdicts("estimate", Format::Decimal).contains("an estimate from 1000 deals"));
    let both = verdicts("refuted", Format::Fraction);
    assert!(both.contains("DIFFERS") && both.contains("DISAGREES"), "{both}");
}

#[test]
fn a_report_of_too_many_places_is_past_a_limit() {
    let piles = exactdeal::piles::Piles::range(1..=40, 2).unwrap();
    let answers = exactdeal::solve(piles, &exactdeal::Options::default()).unwrap();
    let mut style = style(Format::Json);
    style.digits = 100_000;
    let refusal = report::render(&answers, None, &style).map(drop);
    assert!(matches!(refusal, Err(Error::PastLimit { limit: Limit::Size, .. })), "{refusal:?}");
}
