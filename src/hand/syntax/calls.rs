//! The statistics by name, with their arguments.

use winnow::Parser;
use winnow::combinator::{opt, separated, terminated};

use super::operators::disjunction;
use super::tokens::{
    Input, Parsed, deeper, expect, name, number, place, skip, starts_word, symbol, word,
};
use super::{Call, Fault, Kind, Meaning, Node, Selector};
use crate::input::{nearest, quoted, suggestion};

type Arguments = fn(&mut Input<'_>, usize) -> Parsed<Kind>;

/// Each name, with an example of its use and the parser of its arguments.
const CALLS: [(&str, &str, Arguments); 12] = [
    ("count", "count(A)", |input, depth| cards(input, depth).map(Call::Count).map(Kind::Call)),
    ("distinct", "distinct()", |input, depth| {
        cards(input, depth).map(Call::Distinct).map(Kind::Call)
    }),
    ("points", "points(A=4, K=3)", |input, depth| {
        list(input, |input| weighted(input, depth)).map(Call::Points).map(Kind::Call)
    }),
    ("sum", "sum(cost)", |input, _| {
        let column = expect(input, word, "the name of a column")?;
        if input.starts_with(starts_word) {
            let message = "expected `)`; put a name of several words in double quotes";
            return Err(Fault::new(place(input), message));
        }
        Ok(Kind::Call(Call::Sum(column)))
    }),
    ("sets", "sets(2)", |input, _| positive(input).map(Call::Sets).map(Kind::Call)),
    ("suits", "suits(5)", |input, _| positive(input).map(Call::Suits).map(Kind::Call)),
    ("shape", "shape(4,3,3,3)", |input, _| list(input, length).map(Call::Shape).map(Kind::Call)),
    ("run", "run()", |_, _| Ok(Kind::Call(Call::Run))),
    ("straight_flushes", "straight_flushes(5)", |input, _| {
        positive(input).map(Call::StraightFlushes).map(Kind::Call)
    }),
    ("poker", "poker()", |_, _| Ok(Kind::Call(Call::Poker))),
    ("min", "min(count(A), 2)", |input, depth| operands(input, depth).map(Kind::Min)),
    ("max", "max(count(A), 2)", |input, depth| operands(input, depth).map(Kind::Max)),
];

pub(super) fn call(input: &mut Input<'_>, depth: usize) -> Parsed<Kind> {
    let at = place(input);
    let found = name(input)?;
    let Some((_, example, arguments)) =
        CALLS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(found))
    else {
        return Err(Fault::new(at, unknown_name(found, input.starts_with('('))));
    };
    expect(input, symbol("("), &format!("`(`, as in {example}"))?;
    let kind = arguments(input, deeper(input, depth)?)?;
    expect(input, symbol(")"), &format!("`)`, as in {example}"))?;
    Ok(kind)
}

fn unknown_name(found: &str, is_called: bool) -> String {
    let names = CALLS.map(|(name, ..)| name);
    let advice = match found.to_ascii_lowercase().as_str() {
        "and" | "or" => return format!("`{found}` needs a condition on each side"),
        "not" => return "`not` needs brackets here, as in 1 + (not count(A) == 1)".to_owned(),
        _ if is_called => format!("use one of {}", names.join(", ")),
        _ => format!("to count cards, write count({found})"),
    };
    let advice = suggestion(&nearest(found, names)).unwrap_or(advice);
    format!("{} is no statistic; {advice}", quoted(found))
}

fn list<'a, T>(
    input: &mut Input<'a>,
    item: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    separated(1.., item, symbol(",")).parse_next(input)
}

fn operands(input: &mut Input<'_>, depth: usize) -> Parsed<Vec<Node>> {
    list(input, |input| disjunction(input, depth))
}

fn length(input: &mut Input<'_>) -> Parsed<u32> {
    let at = place(input);
    u32::try_from(expect(input, number, "a number of cards")?).map_err(|_| {
        Fault::past_limit(at, format!("this number of cards is past the limit of {}", u32::MAX))
    })
}

fn positive(input: &mut Input<'_>) -> Parsed<u32> {
    let at = place(input);
    match length(input)? {
        0 => Err(Fault::new(at, "0 cards make no group; write 1 or more")),
        cards => Ok(cards),
    }
}

fn weighted(input: &mut Input<'_>, depth: usize) -> Parsed<(Selector, i64)> {
    let selector = union(input, depth)?;
    expect(input, symbol("="), "`=` and a weight, as in points(A=4, K=3)")?;
    let is_negative = !skip(input, "+") && (skip(input, "-") || skip(input, "−"));
    let weight = expect(input, number, "a whole number as the weight")?;
    Ok((selector, if is_negative { -weight } else { weight }))
}

/// A selector, or nothing for every card.
fn cards(input: &mut Input<'_>, depth: usize) -> Parsed<Selector> {
    match input.starts_with(')') {
        true => Ok(Selector::Intersection(Vec::new())),
        false => union(input, depth),
    }
}

fn union(input: &mut Input<'_>, depth: usize) -> Parsed<Selector> {
    let intersection = |input: &mut Input<'_>| {
        let part = |input: &mut Input<'_>| selector(input, depth);
        separated(1.., part, symbol("&")).map(Selector::Intersection).parse_next(input)
    };
    let union = list(input, intersection)?;
    if input.starts_with('|') {
        return Err(Fault::new(place(input), "`|` is no operator here; write a comma for a union"));
    }
    Ok(Selector::Union(union))
}

fn selector(input: &mut Input<'_>, depth: usize) -> Parsed<Selector> {
    if skip(input, "(") {
        let inner = union(input, deeper(input, depth)?)?;
        expect(input, symbol(")"), "`,`, `&` or `)`")?;
        return Ok(inner);
    }
    let meaning = prefix(input)?;
    let word = expect(input, word, "a rank, a suit, a card, a tag or a name")?;
    if input.starts_with(starts_word) {
        let message = "expected `,`, `&` or `)`; put a name of several words in double quotes";
        return Err(Fault::new(place(input), message));
    }
    Ok(Selector::Word(meaning, word))
}

fn prefix(input: &mut Input<'_>) -> Parsed<Option<Meaning>> {
    let at = place(input);
    let Some(found) = opt(terminated(name, symbol(":"))).parse_next(input)? else {
        return Ok(None);
    };
    let meaning = Meaning::ALL.into_iter().find(|known| known.prefix().eq_ignore_ascii_case(found));
    meaning.map(Some).ok_or_else(|| {
        let advice = "use tag:, name:, rank: or suit:, or put the whole name in double quotes";
        Fault::new(at, format!("`{found}:` is no prefix; {advice}"))
    })
}
