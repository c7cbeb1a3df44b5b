//! The options that take one of a few names.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use exactdeal::Method;
use exactdeal::check::Term;
use exactdeal::deck::Ace;
use exactdeal::report::Format;
use exactdeal::straight_flush::Packing;

const FORMATS: [(&str, Format); 8] = [
    ("text", Format::Text),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("markdown", Format::Markdown),
    ("latex", Format::Latex),
    ("fraction", Format::Fraction),
    ("decimal", Format::Decimal),
    ("bfile", Format::Bfile),
];

/// Whether a format holds the mean and nothing else.
pub fn is_bare(format: Format) -> bool {
    matches!(format, Format::Fraction | Format::Decimal | Format::Bfile)
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    one_of(FORMATS.into())
}

pub fn deck_format() -> impl TypedValueParser<Value = Format> {
    one_of(FORMATS.into_iter().filter(|&(_, format)| !is_bare(format)).collect())
}

pub fn term() -> impl TypedValueParser<Value = Term> {
    let terms = [Term::Numerator, Term::Denominator, Term::Unreduced];
    one_of(terms.map(|term| (term.name(), term)).into())
}

pub fn ace() -> impl TypedValueParser<Value = Ace> {
    one_of(vec![("both", Ace::Both), ("low", Ace::Low), ("high", Ace::High)])
}

pub fn packing() -> impl TypedValueParser<Value = Packing> {
    one_of(vec![("best", Packing::Best), ("greedy", Packing::Greedy)])
}

/// A question's own methods, and the two that every question takes.
pub fn method(own: &'static [Method]) -> impl TypedValueParser<Value = Method> {
    let methods = [&[Method::Auto], own, &[Method::Simulate]].concat();
    one_of(methods.into_iter().map(|method| (method.name(), method)).collect())
}

fn one_of<T>(choices: Vec<(&'static str, T)>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(move |typed| {
        let chosen = choices.iter().find(|(name, _)| *name == typed);
        chosen.expect("clap passes on only the names that it was given").1
    })
}
