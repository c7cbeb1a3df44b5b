//! The operators, from the loosest to the tightest. `depth` counts the open brackets and signs.

use winnow::Parser;
use winnow::combinator::{alt, eof, opt, repeat, separated};

use super::calls::call;
use super::tokens::{
    Input, Parsed, deeper, expect, keyword, number, place, skip, space, symbol, unexpected,
};
use super::{Fault, Kind, Node, Relation};

pub(super) fn query(input: &mut Input<'_>) -> Parsed<Node> {
    space(input)?;
    let node = disjunction(input, 0)?;
    expect(input, eof, "an operator or the end of the query")?;
    Ok(node)
}

pub(super) fn disjunction(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let operand = |input: &mut Input<'_>| conjunction(input, depth);
    let node = joined(separated(1.., operand, keyword("or")).parse_next(input)?, Kind::Or);
    foreign_operator(input).map_or(Ok(node), Err)
}

fn conjunction(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let operand = |input: &mut Input<'_>| negation(input, depth);
    Ok(joined(separated(1.., operand, keyword("and")).parse_next(input)?, Kind::And))
}

fn negation(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let at = place(input);
    if opt(keyword("not")).parse_next(input)?.is_none() {
        return chain(input, depth);
    }
    Ok(Node { at, kind: Kind::Not(Box::new(negation(input, deeper(input, depth)?)?)) })
}

fn chain(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let first = sum(input, depth)?;
    let link = (relation, |input: &mut Input<'_>| sum(input, depth));
    let links: Vec<_> = repeat(0.., link).parse_next(input)?;
    if links.is_empty() {
        return Ok(first);
    }
    Ok(Node { at: first.at, kind: Kind::Chain(Box::new(first), links) })
}

fn relation(input: &mut Input<'_>) -> Parsed<Relation> {
    let relation = alt((
        "==".value(Relation::Equal),
        alt(("!=", "≠")).value(Relation::Unequal),
        alt(("<=", "≤")).value(Relation::AtMost),
        alt((">=", "≥")).value(Relation::AtLeast),
        "<".value(Relation::Less),
        ">".value(Relation::Greater),
    ));
    (relation, space).map(|(relation, ())| relation).parse_next(input)
}

fn sign(input: &mut Input<'_>) -> Parsed<i64> {
    alt((symbol("+").value(1), alt((symbol("-"), symbol("−"))).value(-1))).parse_next(input)
}

fn sum(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let first = product(input, depth)?;
    let term = (sign, |input: &mut Input<'_>| product(input, depth));
    let mut terms: Vec<_> = repeat(0.., term).parse_next(input)?;
    if terms.is_empty() {
        return Ok(first);
    }
    let at = first.at;
    terms.insert(0, (1, first));
    Ok(Node { at, kind: Kind::Sum(terms) })
}

fn product(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let operand = |input: &mut Input<'_>| factor(input, depth);
    Ok(joined(separated(1.., operand, symbol("*")).parse_next(input)?, Kind::Product))
}

fn factor(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let at = place(input);
    if let Some(sign) = opt(sign).parse_next(input)? {
        let kind = Kind::Sum(vec![(sign, factor(input, deeper(input, depth)?)?)]);
        return Ok(Node { at, kind });
    }
    if skip(input, "(") {
        let inner = disjunction(input, deeper(input, depth)?)?;
        expect(input, symbol(")"), "an operator or `)`")?;
        return Ok(inner);
    }
    let atom = alt((number.map(Kind::Number), |input: &mut Input<'_>| call(input, depth)));
    match opt(atom).parse_next(input)? {
        Some(kind) => Ok(Node { at, kind }),
        None => Err(foreign_operator(input)
            .unwrap_or_else(|| unexpected(input, "a number, a statistic or `(`"))),
    }
}

/// One operand stands for itself.
fn joined(mut operands: Vec<Node>, kind: fn(Vec<Node>) -> Kind) -> Node {
    match operands.len() {
        1 => operands.remove(0),
        _ => Node { at: operands[0].at, kind: kind(operands) },
    }
}

/// The operators that people bring from other languages, with what to write here.
fn foreign_operator(input: &Input<'_>) -> Option<Fault> {
    const ADVICE: [(&str, &str); 8] = [
        ("=>", "write `>=`"),
        ("=<", "write `<=`"),
        ("=", "write `==` to compare"),
        ("&", "write `and`"),
        ("|", "write `or`"),
        ("!", "write `not`"),
        ("/", "multiply the other side instead, as a query has only whole numbers"),
        ("^", "multiply with `*`"),
    ];
    let (operator, advice) = ADVICE.iter().find(|(operator, _)| input.starts_with(operator))?;
    Some(Fault::new(place(input), format!("`{operator}` is no operator here; {advice}")))
}
