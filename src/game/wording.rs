//! The cards, the options and the situations of a game in words.

use std::cell::OnceCell;

use indexmap::IndexSet;

use super::board::{Board, GIVEN_SHIFT, step_of, variable};
use super::branches::Branch;
use super::program::{Action, DECK, HAND, Uses};
use super::rules::Rules;
use crate::classes::Class;
use crate::deck::{Card, Deck};

/// The most ranks, suits or names in the name of a class.
const MOST_NAMED: usize = 6;

pub(super) struct Wording<'a> {
    rules: &'a Rules,
    board: &'a Board,
    names: Vec<OnceCell<String>>,
}

/// `AS`, `10/J/Q/K`, `hearts` or `Island/Plains`.
fn class_name(class: &Class, rules: &Rules) -> String {
    let deck: &Deck = &rules.deal.deck;
    let cards = || class.kinds.iter().map(|&kind| &deck.cards[kind]);
    let whole = |part: fn(&Card) -> Option<usize>, names: &'_ [String]| {
        let own = cards().map(part).collect::<Option<IndexSet<usize>>>()?;
        let has_part = |&kind: &usize| part(&deck.cards[kind]).is_some_and(|it| own.contains(&it));
        let all =
            (0..deck.cards.len()).filter(|&kind| rules.deal.is_in_play(kind)).filter(has_part);
        (class.kinds.len() > 1 && all.count() == class.kinds.len())
            .then(|| own.iter().map(|&it| names[it].clone()).collect())
    };
    let mut names: Vec<String> = (whole(|card| card.rank, &deck.ranks))
        .or_else(|| whole(|card| card.suit, &deck.suits))
        .unwrap_or_else(|| cards().map(|card| card.name.clone()).collect());
    if names.len() > MOST_NAMED {
        names.splice(2..names.len() - 1, ["...".to_owned()]);
    }
    names.join("/")
}

impl<'a> Wording<'a> {
    pub fn new(rules: &'a Rules, board: &'a Board) -> Self {
        Self { rules, board, names: vec![OnceCell::new(); board.classes.len()] }
    }

    /// Until the first choice, cards go by the names under which they were given, unless like
    /// cards with different names lie in different zones: a state does not say which is where.
    fn cards(&self, state: &[u64], cards: impl Iterator<Item = (usize, u32)>) -> String {
        let (mut words, deck) = (Vec::new(), &self.rules.deal.deck);
        let is_named = |kind: &&usize| {
            state[0] >> GIVEN_SHIFT > 0
                && !self.rules.deal.unnamed.iter().any(|it| it.kinds.contains(kind))
        };
        for (class, copies) in cards {
            let given = self
                .rules
                .dealt
                .iter()
                .filter(is_named)
                .filter(|&&it| self.board.class_of[it] == class);
            let name = self.names[class]
                .get_or_init(|| class_name(&self.board.classes[class], self.rules));
            let all = given.clone().count();
            let has_all = |zone| {
                let mut cards = self.board.cards(self.board.zone(state, zone));
                zone != DECK && cards.any(|(own, copies)| own == class && copies as usize >= all)
            };
            let is_clear = || {
                given.clone().min() == given.clone().max()
                    || (0..self.rules.program.zones.len()).any(has_all)
            };
            match copies as usize {
                copies if all >= copies && is_clear() => {
                    words.extend(given.take(copies).map(|&it| deck.cards[it].name.clone()))
                }
                copies @ ..=2 => words.extend(vec![name.clone(); copies]),
                copies => words.push(format!("{copies}x {name}")),
            }
        }
        words.join(if words.iter().any(|word| word.contains(' ')) { ", " } else { " " })
    }

    pub fn branch(&self, state: &[u64], branch: &Branch) -> Option<String> {
        let program = &self.rules.program;
        Some(match (&program.steps[step_of(state)].action, branch) {
            (&Action::Draw { to, .. }, &Branch::Card(class)) => {
                match self.cards(&[0], [(class, 1)].into_iter()) {
                    card if to == HAND => format!("draw {card}"),
                    card => format!("draw {card} to {}", program.zone_name(to)),
                }
            }
            (Action::Roll { .. }, Branch::Number(number)) => format!("roll {number}"),
            (&Action::Pick { variable, .. }, Branch::Number(number)) => {
                format!("{} = {number}", program.variable_name(variable))
            }
            (Action::Choose(arms), &Branch::Arm(arm)) => arms[arm].name.clone(),
            (&Action::Move { to, .. }, Branch::Cards(picked)) => {
                let cards = if picked.is_empty() {
                    "nothing".to_owned()
                } else {
                    self.cards(state, picked.iter().copied())
                };
                format!("move {cards} to {}", program.zone_name(to))
            }
            _ => return None,
        })
    }

    /// What some situations differ in. The deck is left out where it is just the other cards.
    pub fn telling<'s>(&self, states: impl Iterator<Item = &'s [u64]>) -> Uses {
        let (board, zones) = (self.board, 0..self.rules.program.zones.len());
        states.fold(Uses::default(), |all, state| {
            let mut live = self.rules.outlooks[step_of(state)].live;
            let sum = |word| zones.clone().map(|zone| board.zone(state, zone)[word]).sum::<u64>();
            let is_whole =
                (0..board.zone_words).map(sum).eq(board.zone(&board.start, DECK).iter().copied());
            live.zones &= !(u32::from(is_whole) << DECK);
            all.with(live)
        })
    }

    /// Each of the zones and variables that are `telling`, with its contents.
    pub fn situation(&self, state: &[u64], telling: Uses) -> Vec<(String, String)> {
        let (program, board) = (&self.rules.program, self.board);
        let zones = program.zones.keys().enumerate().filter(|(zone, _)| telling.has_zone(*zone));
        let zones = zones.map(|(zone, name)| {
            (name.clone(), self.cards(state, board.cards(board.zone(state, zone))))
        });
        // A `for` has a counter of its own, which shows under the loop's name.
        let value =
            |name: &str| program.variables.get_index_of(name).and_then(|it| variable(state, it));
        let variables =
            program.variables.keys().enumerate().filter(|(it, _)| telling.has_variable(*it));
        let variables =
            IndexSet::<&str>::from_iter(variables.map(|(_, name)| name.trim_start_matches("for ")));
        let shown = |name: &str| {
            value(name)
                .or_else(|| value(&format!("for {name}")))
                .map_or(String::new(), |it| it.to_string())
        };
        zones.chain(variables.into_iter().map(|name| (name.to_owned(), shown(name)))).collect()
    }
}
