//! From the tree of a query to an expression that cannot overflow.

use super::call::{overflow, spec};
use super::expr::{End, Expr};
use super::{Reads, poker};
use crate::deck::Deal;
use crate::error::Result;
use crate::hand::span::Span;
use crate::hand::statistics::{Spec, Statistic};
use crate::hand::syntax::{Call, Fault, Kind, Node, Relation, read};

/// A chain repeats its middle terms, so nested chains would double at each depth.
const MOST_NODES: usize = 50_000;
/// The most that the statistics may hold: each has a number for every card and every group.
const MOST_ENTRIES: usize = 20_000_000;

type Bound<T> = std::result::Result<T, Fault>;

pub(super) struct Binder<'a> {
    deal: &'a Deal,
    specs: Vec<Spec>,
    statistics: Vec<Box<dyn Statistic>>,
    ranges: Vec<Span>,
    entries: usize,
    pub reads: Reads,
}

impl<'a> Binder<'a> {
    pub fn new(deal: &'a Deal) -> Self {
        let (specs, statistics, ranges, reads) = Default::default();
        Self { deal, specs, statistics, ranges, entries: 0, reads }
    }

    /// The expression, and whether it is yes or no by its form.
    pub fn value_of(&mut self, text: &str) -> Result<(Expr, bool)> {
        read(text, |node| Ok((self.value(node)?, node.is_condition())))
    }

    pub fn condition_of(&mut self, text: &str) -> Result<Expr> {
        read(text, |node| self.condition(node))
    }

    /// Simplifies the expressions, and renumbers the statistics that they still use.
    pub fn finish(self, expressions: [&mut Expr; 2]) -> Vec<Box<dyn Statistic>> {
        let mut used = Vec::new();
        for expression in expressions {
            *expression = expression.reduced(&self.ranges);
            renumber(expression, &mut used);
        }
        let mut statistics: Vec<_> = self.statistics.into_iter().map(Some).collect();
        used.into_iter().filter_map(|index| statistics[index].take()).collect()
    }

    fn value(&mut self, node: &Node) -> Bound<Expr> {
        let expression = match &node.kind {
            Kind::Number(number) => Expr::Constant(*number),
            Kind::Call(call) => self.call(call, node.at)?,
            Kind::Sum(terms) => {
                let terms = terms.iter().map(|(sign, term)| Ok((*sign, self.value(term)?)));
                Expr::Sum(terms.collect::<Bound<_>>()?)
            }
            Kind::Product(factors) => Expr::Product(self.values(factors)?),
            Kind::Min(parts) => Expr::Extreme(End::Least, self.values(parts)?),
            Kind::Max(parts) => Expr::Extreme(End::Most, self.values(parts)?),
            Kind::Chain(first, links) => self.chain(first, links)?,
            Kind::Not(inner) => self.condition(inner)?.negated(),
            Kind::And(parts) => Expr::Extreme(End::Least, self.conditions(parts)?),
            Kind::Or(parts) => Expr::Extreme(End::Most, self.conditions(parts)?),
        };
        self.checked(expression, node.at)
    }

    fn values(&mut self, nodes: &[Node]) -> Bound<Vec<Expr>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    /// A number holds if it is not 0.
    fn condition(&mut self, node: &Node) -> Bound<Expr> {
        let value = self.value(node)?;
        Ok(if node.is_condition() { value } else { value.within(Span::point(0)).negated() })
    }

    fn conditions(&mut self, nodes: &[Node]) -> Bound<Vec<Expr>> {
        // `count(A) == 1 or 2` would always hold, which is never what is meant.
        for pair in nodes.windows(2) {
            if let (Kind::Chain(..), Kind::Number(_)) = (&pair[0].kind, &pair[1].kind) {
                let message = "a bare number is no condition; repeat the statistic, as in \
                               count(A) == 1 or count(A) == 2";
                return Err(Fault::new(pair[1].at, message));
            }
        }
        nodes.iter().map(|node| self.condition(node)).collect()
    }

    fn chain(&mut self, first: &Node, links: &[(Relation, Node)]) -> Bound<Expr> {
        let mut left = self.value(first)?;
        let mut parts = Vec::new();
        for (relation, node) in links {
            let right = self.value(node)?;
            // A constant is compared as it is, since the difference might overflow.
            let (inner, sign, bound) = match (left.constant(), right.constant()) {
                (_, Some(bound)) => (left, 1, bound),
                (Some(bound), _) => (right.clone(), -1, bound),
                _ => {
                    (self.checked(Expr::Sum(vec![(1, left), (-1, right.clone())]), node.at)?, 1, 0)
                }
            };
            parts.push(compared(inner, *relation, sign, bound));
            left = right;
        }
        Ok(Expr::Extreme(End::Least, parts))
    }

    fn call(&mut self, call: &Call, at: usize) -> Bound<Expr> {
        let has_suits = !self.deal.deck.suits.is_empty();
        match spec(call, self.deal, at)? {
            Some(spec) => self.statistic(spec, at),
            None => poker::category(|spec| match spec {
                Spec::Suits(_) | Spec::SuitedRun if !has_suits => Ok(Expr::Constant(0)),
                spec => self.statistic(spec, at),
            }),
        }
    }

    fn statistic(&mut self, spec: Spec, at: usize) -> Bound<Expr> {
        self.reads.note(&spec);
        if let Some(index) = self.specs.iter().position(|known| *known == spec) {
            return Ok(Expr::Statistic(index));
        }
        let statistic = spec.build(self.deal).ok_or_else(|| overflow(at))?;
        self.entries += statistic.grouping().of_card.len() + statistic.grouping().sizes.len();
        if self.entries > MOST_ENTRIES {
            let message = "the query has too many statistics for so large a deck; use fewer";
            return Err(Fault::past_limit(at, message));
        }
        self.ranges.push(statistic.range());
        self.statistics.push(statistic);
        self.specs.push(spec);
        Ok(Expr::Statistic(self.specs.len() - 1))
    }

    /// Refuses what is too large, and simplifies the rest.
    fn checked(&mut self, expression: Expr, at: usize) -> Bound<Expr> {
        if expression.nodes() > MOST_NODES {
            let message = format!("the query has more than {MOST_NODES} parts; nest fewer chains");
            return Err(Fault::past_limit(at, message));
        }
        expression.magnitude(&self.ranges).ok_or_else(|| overflow(at))?;
        match expression.reduced(&self.ranges) {
            Expr::Sum(terms) => Ok(self.merged(terms, at)?.reduced(&self.ranges)),
            expression => Ok(expression),
        }
    }

    /// A sum with its weighted statistics merged into one, which has fewer states.
    fn merged(&mut self, terms: Vec<(i64, Expr)>, at: usize) -> Bound<Expr> {
        let weights_of = |term: &Expr| match term {
            Expr::Statistic(index) => match &self.specs[*index] {
                Spec::Weighted(weights) => Some(weights),
                _ => None,
            },
            _ => None,
        };
        if terms.iter().filter_map(|(_, term)| weights_of(term)).count() < 2 {
            return Ok(Expr::Sum(terms));
        }
        let mut total = vec![0; self.deal.stock.len()];
        let mut others = Vec::new();
        for (by, term) in terms {
            let Some(weights) = weights_of(&term) else {
                others.push((by, term));
                continue;
            };
            // Only the weights of the cards in play are known not to overflow.
            let is_in_play = |card: &usize| self.deal.held[*card] + self.deal.stock[*card] > 0;
            (0..weights.len())
                .filter(is_in_play)
                .for_each(|card| total[card] += by * weights[card]);
        }
        others.insert(0, (1, self.statistic(Spec::Weighted(total), at)?));
        Ok(Expr::Sum(others))
    }
}

/// `inner` against `bound`, or with a `sign` of -1, `bound` against `inner`.
fn compared(inner: Expr, relation: Relation, sign: i8, bound: i64) -> Expr {
    let (below, above) = (Span::new(i64::MIN, bound), Span::new(bound, i64::MAX));
    let (at_most, at_least) = if sign > 0 { (below, above) } else { (above, below) };
    match relation {
        Relation::Equal => inner.within(Span::point(bound)),
        Relation::Unequal => inner.within(Span::point(bound)).negated(),
        Relation::AtMost => inner.within(at_most),
        Relation::Greater => inner.within(at_most).negated(),
        Relation::AtLeast => inner.within(at_least),
        Relation::Less => inner.within(at_least).negated(),
    }
}

/// Numbers the statistics by their place in `used`, which gains those that it lacks.
fn renumber(expression: &mut Expr, used: &mut Vec<usize>) {
    if let Expr::Statistic(index) = expression {
        *index = used.iter().position(|known| known == index).unwrap_or_else(|| {
            used.push(*index);
            used.len() - 1
        });
    }
    expression.for_parts(|part| renumber(part, used));
}
