//! The exact methods that suit a query, and the choice among them.

use super::chain::Chain;
use super::formula::Formula;
use super::hands::Hands;
use super::listing::OrderListing;
use super::live::LiveQuery;
use super::ways::Ways;
use crate::base::error::{Error, Result};
use crate::base::method::Method;
use crate::base::setting::{CROSS_CHECK, METHOD};
use crate::budget::{Budget, Cost, Meter};
use crate::hand::{self, Counting};
use crate::problem::{estimate_instead, unknown_method};

pub(super) enum OrderRoute<'a> {
    Formula(Formula<'a>),
    Chain(Chain<'a>),
    OrderListing(OrderListing<'a>),
    Hands(Box<Hands<'a>>, Counting),
}

/// A second method that takes longer gives way to a second count of the hands.
const QUICK_SECONDS: f64 = 10.0;

impl<'a> OrderRoute<'a> {
    /// The method that the options ask for.
    pub fn first(live: &'a LiveQuery, budget: &Budget) -> Result<Self> {
        if live.most() == 0 {
            return Self::of_no_cards(live, budget);
        }
        if let Some(hands) = Self::hands(live, budget) {
            let counting = hand::plan(&hands.query, budget)?;
            return Ok(Self::Hands(hands.into(), counting));
        }
        Self::take(&mut Self::by_cost(live, budget)?, budget.options.method)
    }

    /// The one order is all there is to list, whichever method the rest of its range takes.
    fn of_no_cards(live: &'a LiveQuery, budget: &Budget) -> Result<Self> {
        OrderListing::new(live, &budget.meter("planning", "")).map(Self::OrderListing)
    }

    /// Where hands will do, they have fewer states than the chain, and no formula applies.
    fn hands(live: &'a LiveQuery, budget: &Budget) -> Option<Hands<'a>> {
        matches!(budget.options.method, Method::Auto | Method::Fold).then(|| Hands::new(live))?
    }

    /// The cheapest other method.
    pub fn second(live: &'a LiveQuery, budget: &Budget) -> Result<Self> {
        if live.most() == 0 {
            return Self::of_no_cards(live, budget);
        }
        let mut routes = Self::by_cost(live, budget)?;
        let is_first = Self::hands(live, budget).is_some();
        if !is_first {
            Self::take(&mut routes, budget.options.method)?;
        }
        if routes.first().is_none_or(|(seconds, _)| *seconds > QUICK_SECONDS)
            && let Some(hands) = Hands::new(live)
        {
            let counting = match is_first {
                true => hand::plan_cross_check(&hands.query, budget)?,
                false => hand::plan_fold(&hands.query),
            };
            return Ok(Self::Hands(hands.into(), counting));
        }
        routes.into_iter().next().map(|(_, route)| route).ok_or_else(|| {
            Error::bad_input(format!(
                "only one exact method takes matches within a larger query; leave out \
                 {CROSS_CHECK}, or ask for matches by itself"
            ))
        })
    }

    fn by_cost(live: &'a LiveQuery, budget: &Budget) -> Result<Vec<(f64, Self)>> {
        let advice = estimate_instead();
        let meter = budget.meter("planning", &advice);
        let seconds = |cost: Cost| if budget.fits(cost.bytes) { cost.seconds } else { f64::MAX };
        let listing = OrderListing::new(live, &meter)?;
        let listing_seconds = seconds(listing.cost());
        let formula = Formula::new(live).map(|it| (seconds(it.cost()), Self::Formula(it)));
        // The chain has no more states than there are orders to list, whatever its bound says.
        let chain = Chain::new(live, &meter)?
            .map(|it| (it.most_seconds().min(listing_seconds), Self::Chain(it)));
        let listing = Some((listing_seconds, Self::OrderListing(listing)));
        let mut routes: Vec<_> = [formula, chain, listing].into_iter().flatten().collect();
        routes.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        Ok(routes)
    }

    fn take(routes: &mut Vec<(f64, Self)>, method: Method) -> Result<Self> {
        let is_wanted =
            |(_, route): &(f64, Self)| method == Method::Auto || route.method() == method;
        if let Some(place) = routes.iter().position(is_wanted) {
            return Ok(routes.remove(place).1);
        }
        let cause = match method {
            Method::Chain => "the chain does not take matches",
            Method::Fold => "the fold takes only what follows from the hand of the first cards",
            Method::Formula => {
                "there is a formula only for a query on one of matches(...), ranks(same(rank)), \
                 or times, first or longest of same(...)"
            }
            _ => {
                let choices = "auto, chain, formula, fold, enumerate or simulate";
                return Err(unknown_method(method, "order", choices));
            }
        };
        Err(Error::bad_input(format!("{cause}; leave out {METHOD}")))
    }

    fn method(&self) -> Method {
        match self {
            Self::Formula(_) => Method::Formula,
            Self::Chain(_) => Method::Chain,
            Self::OrderListing(_) => Method::Enumerate,
            Self::Hands(..) => Method::Fold,
        }
    }

    /// What the method is sure to need. Only its run can tell how many states the chain has.
    pub fn cost(&self) -> Cost {
        match self {
            Self::Formula(formula) => formula.cost(),
            Self::Chain(_) => Cost::default(),
            Self::OrderListing(listing) => listing.cost(),
            Self::Hands(_, counting) => counting.cost,
        }
    }

    /// The ways for each size, in rising order. `meter` answers for their memory.
    pub fn count(self, meter: &Meter) -> Result<(Method, Vec<Ways>)> {
        let method = self.method();
        let ways = match self {
            Self::Formula(formula) => formula.count(meter),
            Self::Chain(chain) => chain.count(meter),
            Self::OrderListing(listing) => listing.count(meter),
            Self::Hands(hands, counting) => {
                let (method, counts) = (counting.run)(meter.budget())?;
                return Ok((method, hands.orders(counts, meter)?));
            }
        };
        Ok((method, ways?))
    }
}
