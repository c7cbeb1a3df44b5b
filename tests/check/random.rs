//! Seeded random text gives a verdict or a message, and never a panic.

use exactdeal::check::{Claim, Term};
use exactdeal::piles::Piles;
use exactdeal::report::{Format, Style, render};
use exactdeal::{Method, Question, Result};

use crate::support::*;

const PIECES: &str = "\n~\n1 ~\n2,~\n\n~\r~ ~  ~\t~,~;~|~\"~'~\\~#~(~)~[~]~{~}~:~=~.~...~-~+~/~%~e~\
    ×10^~⁻~ in ~ to ~>=~≤~0~1~2~3~35~0.5~1,234~e-400~9223372036854775807~-9223372036854775808~\
    99999999999999999999~é~İ~合计~：~█~n~value~mean~count~ways~probability~at least~1 in~total~\
    numerator~denominator~trials~yes~null~&~\\\\~\\end{tabular}~Fraction(~**";
const FORMATS: [Format; 4] = [Format::Text, Format::Latex, Format::Json, Format::Csv];

fn cases() -> Vec<Case> {
    let (one, range) = (Case::of(piles(3)), Case::of(Piles::range(1..=3, 4).unwrap()));
    vec![
        Case::of(Question::from(piles(3)).at_least(3)),
        Case::solved(piles(3), |options| options.method = Method::Certified),
        Case::solved(piles(3), |options| (options.method, options.trials) = (Method::Simulate, 50)),
        Case::of(flushes("poker")),
        one.sampled(100),
        one.with(|criteria| criteria.exhaustive = true),
        range.with(|criteria| criteria.term = Some(Term::Unreduced)),
        range.sampled(1),
        one,
        range,
    ]
}

/// Whether there is a verdict. If not, the message is one printable line.
fn is_judged(claim: Result<Claim>, cases: &[Case], random: &mut Random) -> bool {
    let report = claim.and_then(|claim| random.pick(cases).report(&claim, *random.pick(&FORMATS)));
    report.inspect_err(|error| assert!(!error.to_string().contains(char::is_control))).is_ok()
}

#[test]
fn random_numbers() {
    let (pieces, cases) = (Vec::from_iter(PIECES.split('~')), cases());
    let mut random = Random::new(1);
    let judged = (0..15_000).filter(|_| {
        let start = random.pick(&["", "1", "2.9", "0"]).to_string();
        let text = (0..random.below(4)).fold(start, |text, _| text + *random.pick(&pieces));
        is_judged(Claim::number(&text), &cases, &mut random)
    });
    assert!((1000..14_000).contains(&judged.count()));
}

#[test]
fn damaged_files() {
    let (pieces, cases) = (Vec::from_iter(PIECES.split('~')), cases());
    let mut files = Vec::from_iter(
        [
            "",
            "1 1\n2 69\n3 35",
            "{1: 1, 2: 30, 3: 469}",
            "[{\"n\": 2, \"mean\": 1.97}]",
            "value;count\n2;30\n3+;470\ntotal;500",
            "n,numerator,denominator\n2,69,35",
            "|value|2|3|\n|p|7%|93%|",
            "{\"n\": 3, \"trials\": 500, \"mean\": 2.94, \"counts\": {2: 30, 3: 470}}",
            "500 trials\nmean = 2.9\nvariance: 0.07\nP(X>=3) ≈ 0.93",
            "n=2 mean=1.97\nn=3 mean=2.93",
            "E(2) = 69/35 (1.97)",
            "   value  count\n0      2     30\n1      3    470",
            "2 piles: 30 (6%)\n3 piles: 470",
            "\\begin{tabular}\n2 & 0.07 \\\\\n\\end{tabular}",
        ]
        .map(String::from),
    );
    for format in FORMATS.into_iter().chain([Format::Markdown]) {
        let mut style = Style::default();
        style.format = format;
        files.push(render(&Case::of(piles(3)).answers, None, &style).unwrap());
    }
    let mut random = Random::new(2);
    let judged = (0..12_000).filter(|_| {
        let mut letters: Vec<char> = random.pick(&files).chars().collect();
        for _ in 0..1 + random.below(5) {
            let start = random.below(letters.len() + 1);
            let end = letters.len().min(start + random.pick(&[0, 0, 1, 4, 60]));
            letters.splice(start..end, random.pick(&pieces).chars());
        }
        let text = String::from_iter(letters);
        is_judged(Claim::from_reader(text.as_bytes(), "claim", None), &cases, &mut random)
    });
    assert!((500..11_000).contains(&judged.count()));
}

#[test]
fn random_bytes() {
    let (cases, mut random) = (cases(), Random::new(3));
    let judged = (0..5000).filter(|_| {
        let mut bytes: Vec<u8> = (0..random.below(12)).map(|_| random.below(256) as u8).collect();
        bytes.extend(b"\n2,30\n3,470");
        is_judged(Claim::from_reader(&bytes[..], "claim", None), &cases, &mut random)
    });
    assert!((100..4900).contains(&judged.count()));
}
