//! Answers of every kind, for the tests of each format.

use std::sync::LazyLock;

use exactdeal::check::{self, Check, Claim, Criteria, Term};
use exactdeal::deck::{Deck, Draw};
use exactdeal::hand::{Hand, Until};
use exactdeal::piles::Piles;
use exactdeal::report::{self, Format, Style};
use exactdeal::straight_flush::StraightFlush;
use exactdeal::{Answer, BigUint, Law, Method, Options, Outcome, Question};

/// Names that some format would take for markup, a formula or a date.
pub const NAMES: [&str; 9] = [
    "a_b & 5% #1 $x <y> z",
    "=SUM(A1)",
    "+2 Mace",
    "@home",
    "1/35",
    r"~^\{b}|c*[d]`e`",
    "it's \"so\" -- there",
    "♠ 闪电击 Æther",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
];

pub struct Sample {
    pub name: &'static str,
    pub answers: Vec<Answer>,
    pub check: Option<Check>,
}

impl Sample {
    pub fn render(&self, style: &Style) -> String {
        let report = report::render(&self.answers, self.check.as_ref(), style);
        report.unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    pub fn written(&self, format: Format) -> String {
        self.render(&style(format))
    }

    fn judging(self, claim: exactdeal::Result<Claim>, term: Option<Term>) -> Self {
        let mut criteria = Criteria::default();
        criteria.term = term;
        Self {
            check: Some(check::check(&claim.unwrap(), &self.answers, &criteria).unwrap()),
            ..self
        }
    }

    fn judging_file(self, text: &str) -> Self {
        self.judging(Claim::from_reader(text.as_bytes(), "claim", None), None)
    }

    /// Any law can stand in for the one that was found.
    fn with_law(mut self, ways: impl IntoIterator<Item = (i64, BigUint)>) -> Self {
        self.answers[0].outcome = Outcome::Exact(Law::from_ways(ways).unwrap());
        self
    }
}

pub fn style(format: Format) -> Style {
    let mut style = Style::default();
    style.format = format;
    style
}

pub fn full(format: Format, digits: u32) -> Style {
    let mut style = style(format);
    (style.full, style.digits) = (true, digits);
    style
}

pub fn awkward_deck() -> Deck {
    let row = |name: &&str| format!("\"{}\",4,Land\n", name.replace('"', "\"\""));
    let table = "name,count,tags\n".to_owned() + &NAMES.iter().map(row).collect::<String>();
    Deck::from_reader(table.as_bytes(), "my_deck & <co>.csv", None).unwrap()
}

pub fn all() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> =
        LazyLock::new(|| [laws(), ranges(), checks()].into_iter().flatten().collect());
    &SAMPLES
}

pub fn named(name: &str) -> &'static Sample {
    all().iter().find(|sample| sample.name == name).unwrap()
}

fn solved(
    name: &'static str,
    question: impl Into<Question>,
    method: Method,
    trials: u64,
) -> Sample {
    let mut options = Options::default();
    (options.method, options.trials) = (method, trials);
    options.cross_check = trials > 0 && method == Method::Auto;
    Sample { name, answers: exactdeal::solve(question, &options).unwrap(), check: None }
}

fn exact(name: &'static str, question: impl Into<Question>) -> Sample {
    solved(name, question, Method::Auto, 0)
}

fn piles(values: u32) -> Question {
    Piles::new(values, 4).unwrap().into()
}

fn socks(last: u32) -> Question {
    Piles::range(1..=last, 2).unwrap().into()
}

fn draw(deck: &str) -> Draw {
    Draw::new(Deck::built_in(deck).unwrap())
}

fn flushes() -> StraightFlush {
    StraightFlush::new(draw("guandan")).unwrap()
}

fn laws() -> Vec<Sample> {
    let one = || BigUint::from(1u8);
    let odd_query = r#"count("a_b & 5% #1 $x <y> z") + count("♠ 闪电击 Æther") >= 1"#;
    let mut refuted = solved("refuted", piles(3), Method::Auto, 1000);
    refuted.answers[0].simulation.as_mut().unwrap().p_value = 1e-9;
    refuted.answers[0].cross_check.as_mut().unwrap().agrees = false;
    vec![
        exact("piles 2", piles(2)),
        exact("piles 40", piles(40)),
        exact("rare event", piles(40).at_most(3)),
        exact("impossible", piles(2).at_least(3)),
        exact("condition", Hand::new("sets(4) >= 1", draw("poker")).unwrap()),
        exact(
            "given",
            Hand::new("count(A)", draw("poker"))
                .and_then(|hand| hand.given("count(K) >= 1"))
                .unwrap(),
        ),
        exact("poker", Hand::new("poker()", draw("poker")).unwrap()),
        exact("until", Until::new("count(A) >= 1", draw("poker")).unwrap()),
        exact("odd query", Hand::new(odd_query, Draw::new(awkward_deck())).unwrap()),
        exact("per suit", flushes().per_suit().unwrap()),
        exact("below f64", piles(2))
            .with_law([(1, one()), (2, BigUint::from(10u8).pow(400) - 1u8)]),
        exact("extremes", piles(2)).with_law([(i64::MIN, one()), (-1, one()), (i64::MAX, one())]),
        solved("flushes", flushes(), Method::Auto, 10_000),
        solved("estimate", piles(13), Method::Simulate, 1000),
        solved("certified", piles(40), Method::Certified, 1000),
        solved("certified event", piles(40).at_most(3), Method::Certified, 0),
        refuted,
    ]
}

fn ranges() -> Vec<Sample> {
    let lands = Hand::new("count(A) >= 1", draw("poker").sizes(0..=12)).unwrap();
    vec![
        exact("socks", socks(10)),
        exact("long range", socks(70)),
        exact("range of chances", lands),
        solved("simulated range", socks(5), Method::Auto, 1000),
        solved("estimated range", socks(5), Method::Simulate, 1000),
        solved("certified range", Piles::range([30, 10, 20], 4).unwrap(), Method::Certified, 0),
    ]
}

fn checks() -> Vec<Sample> {
    let terms = Claim::from_reader(&b"1 1\n2 5\n3 36\n"[..], "b225177.txt", None);
    vec![
        exact("wrong number", piles(2)).judging(Claim::number("1.97152857"), None),
        exact("long claim", piles(2))
            .judging(Claim::number(&format!("1.9{}", "714285".repeat(40))), None),
        exact("table", socks(3)).judging_file("n,mean\n1,1\n2,1.667\n3,2.4\n"),
        exact("terms", socks(3)).judging(terms, Some(Term::Unreduced)),
        exact("counts", flushes()).judging_file("{0: 67352, 1: 29454, 2: 3123, 3: 71}"),
    ]
}
