//! The operators, from the loosest to the tightest.
//!
//! `depth` counts the open brackets and signs.

use winnow::Parser;
use winnow::combinator::{alt, eof, opt, repeat, separated};

use super::arguments::{length, list};
use super::calls::{is_function, name_or_call};
use super::fault::{Fault, Input, Parsed};
use super::names::Names;
use super::tokens::{
    deeper, expect, is_in_name, keyword, name, number, place, skip, space, symbol, unexpected, word,
};
use super::tree::{Node, NodeKind, Relation, Whose, Word};
use crate::input::{fold, listed_quoted, nearest, quoted, suggestion};
use crate::query::expr::Division;
use crate::query::statistics::FIVE_OF_A_KIND;

/// The definitions, and then each value of a query with its text.
pub(super) fn query(input: &mut Input<'_>) -> Parsed<Vec<(Node, String)>> {
    space(input)?;
    while opt(keyword("define")).parse_next(input)?.is_some() {
        definition(input)?;
        expect(input, symbol(";"), "an operator, or `;` to end the definition")?;
    }
    let values = list(input, |input| {
        let value = |input: &mut Input<'_>| disjunction(input, 0);
        value.with_taken().map(|(node, text)| (node, text.to_owned())).parse_next(input)
    })?;
    skip(input, ";");
    expect(input, eof, "an operator or the end of the query")?;
    Ok(values)
}

/// What follows `define`.
pub(crate) fn definition(input: &mut Input<'_>) -> Parsed<()> {
    let (at, names) = (place(input), input.state);
    let defined = expect(input, name, "a name, as in define aces = count(A);")?;
    names.require_free(defined, at)?;
    expect(input, symbol("="), "`=`, as in define aces = count(A);")?;
    names.deepest.set(0);
    let node = disjunction(input, 0)?;
    names.define(defined, node);
    Ok(())
}

pub(crate) fn disjunction(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let operand = |input: &mut Input<'_>| conjunction(input, depth);
    let node = joined(separated(1.., operand, keyword("or")).parse_next(input)?, NodeKind::Or);
    foreign_operator(input).map_or(Ok(node), Err)
}

fn conjunction(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let operand = |input: &mut Input<'_>| negation(input, depth);
    Ok(joined(separated(1.., operand, keyword("and")).parse_next(input)?, NodeKind::And))
}

fn negation(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let at = place(input);
    if opt(keyword("not")).parse_next(input)?.is_none() {
        return chain(input, depth);
    }
    Ok(Node { at, form: NodeKind::Not(Box::new(negation(input, deeper(input, depth)?)?)) })
}

fn chain(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let first = sum(input, depth)?;
    let is_negated = opt((keyword("not"), keyword("in"))).parse_next(input)?.is_some();
    if is_negated || opt(keyword("in")).parse_next(input)?.is_some() {
        let node = membership(&first, input, deeper(input, depth)?)?;
        return Ok(if is_negated {
            Node { at: first.at, form: NodeKind::Not(Box::new(node)) }
        } else {
            node
        });
    }
    let link = (relation, |input: &mut Input<'_>| sum(input, depth));
    let links: Vec<(Relation, Node)> = repeat(0.., link).parse_next(input)?;
    let Some((_, second)) = links.first() else { return Ok(first) };
    let first = named(first, second, input.state)?;
    let mut chain: Vec<(Relation, Node)> = Vec::new();
    for (relation, node) in links {
        let before = chain.iter().map(|it| &it.1).rfind(|it| !it.labels().is_empty());
        chain.push((relation, named(node, before.unwrap_or(&first), input.state)?));
    }
    Ok(Node { at: first.at, form: NodeKind::Chain(Box::new(first), chain) })
}

/// What follows `in`, as comparisons with `inner`.
fn membership(inner: &Node, input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let end = |input: &mut Input<'_>| named(sum(input, depth)?, inner, input.state);
    let item = |input: &mut Input<'_>| {
        let (low, inner) = (end(input)?, input.state.copy(inner, place(input))?);
        let high = skip(input, "..").then(|| end(input)).transpose()?;
        Ok((low, inner, high))
    };
    let (start, at) = (*input, place(input));
    let mut items = Vec::new();
    if skip(input, "(") {
        items = list(input, item)?;
        expect(input, symbol(")"), "`,` or `)`")?;
    }
    // In `(n - 1)..n` the bracket only starts a range.
    if items.len() < 2 && (items.is_empty() || input.starts_with(['.', '+', '-', '*', '/', '%'])) {
        *input = start;
        items = vec![item(input)?];
        if items[0].2.is_none() {
            return Err(Fault::new(
                at,
                "`in` takes a list such as (2, 3, 5), or a range such as 2..5",
            ));
        }
    }
    let compared = |(low, inner, high): (Node, Node, Option<Node>)| {
        let form = match high {
            None => NodeKind::Chain(Box::new(inner), vec![(Relation::Equal, low)]),
            Some(high) => {
                if let (Some(low), Some(high)) = (low.constant()?, high.constant()?)
                    && low > high
                    && input.state.all().is_empty()
                {
                    return Err(Fault::new(
                        at,
                        format!("the range runs backwards; write {high}..{low}"),
                    ));
                }
                NodeKind::Chain(
                    Box::new(low),
                    vec![(Relation::AtMost, inner), (Relation::AtMost, high)],
                )
            }
        };
        Ok(Node { at, form })
    };
    Ok(joined(items.into_iter().map(compared).collect::<Parsed<_>>()?, NodeKind::Or))
}

/// `node`, or if it is a name in quotes, the number that it has `beside` a statistic.
pub(super) fn named(node: Node, beside: &Node, names: &Names) -> Parsed<Node> {
    let NodeKind::Label(text) = &node.form else { return Ok(node) };
    let (labels, plain) =
        (beside.labels(), |text: &str| fold(text).trim_end_matches('s').replace("one ", ""));
    if let Some(value) = labels.iter().position(|label| plain(label) == plain(text)) {
        if labels[value] == FIVE_OF_A_KIND {
            names.five_of_a_kind.set(Some(node.at));
        }
        return Ok(Node { form: NodeKind::Number(value as i64), ..node });
    } else if labels.is_empty() {
        return Err(node.stray_label());
    }
    let all = || format!("use one of {}", listed_quoted(labels));
    let advice = match plain(text).as_str() {
        "royal flush" => "it is a \"straight flush\" with count(10..A) == 5".to_owned(),
        _ => suggestion(&nearest(text, labels.iter().copied())).unwrap_or_else(all),
    };
    Err(Fault::new(node.at, format!("no value has the name {}; {advice}", quoted(text))))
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

pub(crate) fn sum(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let first = product(input, depth)?;
    let term = (sign, |input: &mut Input<'_>| product(input, depth));
    let mut terms: Vec<_> = repeat(0.., term).parse_next(input)?;
    if terms.is_empty() {
        return Ok(first);
    }
    let at = first.at;
    terms.insert(0, (1, first));
    Ok(Node { at, form: NodeKind::Sum(terms) })
}

fn product(input: &mut Input<'_>, mut depth: usize) -> Parsed<Node> {
    let mut factors = vec![factor(input, depth)?];
    loop {
        let division = match () {
            _ if skip(input, "*") => None,
            _ if skip(input, "//") => Some(Division::Quotient),
            _ if skip(input, "%") => Some(Division::Remainder),
            _ => return Ok(joined(factors, NodeKind::Product)),
        };
        let Some(division) = division else {
            factors.push(factor(input, depth)?);
            continue;
        };
        depth = deeper(input, depth)?;
        let parts = Box::new([joined(factors, NodeKind::Product), factor(input, depth)?]);
        factors = vec![Node { at: parts[0].at, form: NodeKind::Divide(division, parts) }];
    }
}

fn factor(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let at = place(input);
    if let Some(sign) = opt(sign).parse_next(input)? {
        let form = NodeKind::Sum(vec![(sign, factor(input, deeper(input, depth)?)?)]);
        return Ok(Node { at, form });
    }
    if skip(input, "(") {
        let inner = disjunction(input, deeper(input, depth)?)?;
        expect(input, symbol(")"), "an operator or `)`")?;
        return owned(inner, input, depth);
    }
    if let Some(number) = opt(number).parse_next(input)? {
        return Ok(Node { at, form: NodeKind::Number(number) });
    }
    if input.starts_with(['"', '\'', '“', '‘']) {
        return Ok(Node { at, form: NodeKind::Label(word(input)?.text) });
    }
    match opt(|input: &mut Input<'_>| name_or_call(input, depth)).parse_next(input)? {
        Some(node) => owned(node, input, depth),
        None => Err(foreign_operator(input)
            .unwrap_or_else(|| unexpected(input, "a number, a statistic or `(`"))),
    }
}

/// `node`, with the `@` that may follow it.
fn owned(node: Node, input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    if !skip(input, "@") {
        return Ok(node);
    }
    let seat = |input: &mut Input<'_>| {
        let at = place(input);
        let text = expect(input, name, "a seat or a moment, as in @north, @(north, south) or @7")?;
        Ok(Word { at, text: text.to_owned() })
    };
    let at = place(input);
    let first =
        input.trim_start_matches(['(', ' ']).split(|it| !is_in_name(it)).next().unwrap_or_default();
    let is_param = !input.state.has_seats && input.state.has(first);
    let whose = if is_param || first.starts_with(|next: char| next.is_ascii_digit()) {
        Whose::Moment(at, length(&amount(input, depth)?)?)
    } else if skip(input, "(") {
        let seats = list(input, seat)?;
        expect(input, symbol(")"), "`,` or `)`")?;
        Whose::Seats(seats)
    } else {
        Whose::Seats(vec![seat(input)?])
    };
    Ok(Node { at: node.at, form: NodeKind::At(Box::new(node), whose) })
}

/// A number, a name or a bracket. Another bracket may follow it.
pub(crate) fn amount(input: &mut Input<'_>, depth: usize) -> Parsed<Node> {
    let at = place(input);
    if input.starts_with('(') {
        return factor(input, depth);
    } else if let Some(number) = opt(number).parse_next(input)? {
        return Ok(Node { at, form: NodeKind::Number(number) });
    }
    let text = expect(input, name, "a number, a name or a bracket")?;
    if input.starts_with('(') && is_function(text) && !input.state.has(text) {
        return Err(Fault::new(at, format!("put this number in brackets, as in ({text}(...))")));
    }
    let variable = Node { at, form: NodeKind::Variable(Word { at, text: text.into() }) };
    Ok(input.state.read(text, at, input, depth)?.unwrap_or(variable))
}

/// One operand stands for itself.
fn joined(mut operands: Vec<Node>, form: fn(Vec<Node>) -> NodeKind) -> Node {
    match operands.len() {
        1 => operands.remove(0),
        _ => Node { at: operands[0].at, form: form(operands) },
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
        (
            "/",
            "multiply the other side instead, as a query has only whole numbers, or round down with `//`",
        ),
        ("^", "multiply with `*`"),
    ];
    let (operator, advice) = ADVICE.iter().find(|(operator, _)| input.starts_with(operator))?;
    Some(Fault::new(place(input), format!("`{operator}` is no operator here; {advice}")))
}
