//! A claim of labelled numbers with no table, such as a mean and a variance.

use super::asked::{exact_law, refuse_joint};
use super::criteria::Criteria;
use super::facts::{ClaimedFact, Facts, RunDetailKind};
use super::findings::{Check, Detail, NumberCheck};
use super::judge::judge;
use super::truth::Truth;
use super::verdict::Verdict;
use super::{number, prose};
use crate::answer::Answer;
use crate::error::Result;
use crate::input::fold;
use crate::setting::TERM;

pub(super) fn check(facts: &Facts, answers: &[Answer], criteria: &Criteria) -> Result<Check> {
    refuse_joint(&answers[0])?;
    facts.doubts.iter().try_for_each(|doubt| doubt.settle(&answers[0]))?;
    facts.settle_titles(answers, false)?;
    // A `draw` picks no member of a range of packs.
    let name = answers[0].description.size.map_or("", |size| size.name);
    let is_draw = facts.settings.iter().any(|it| fold(&it.label).starts_with("draw"));
    let size = facts.setting(RunDetailKind::Size).filter(|_| !is_draw || name == "draw");
    let named =
        answers.iter().find(|answer| size.is_some() && answer.size().map(u64::from) == size);
    let answer = named.map_or_else(|| number::only_answer(answers), Ok)?;
    if criteria.term.is_some() {
        exact_law(answer, TERM)?;
    }
    let (truth, answers) = (Truth::new(answer), std::slice::from_ref(answer));
    let (mut claims, mut left) = (Vec::new(), Vec::new());
    for fact in &facts.claims {
        let criteria = facts.criteria(fact, criteria);
        match fact.target(&truth, &criteria) {
            Some(target) => claims.push((fact, target, criteria)),
            None if fact.role.is_row_chance() => return Err(fact.refusal(answers)),
            None => left.push(fact.pass_over(answers)?),
        }
    }
    let unchecked = facts.unchecked_note(&left, answers, None, criteria)?;
    let mut check = match &claims[..] {
        [] => return Err(left[0].refusal(answers)),
        [(fact, target, criteria)] => number::against(&fact.number, target, answer, criteria)?,
        _ => {
            // Each number gets an equal share of alpha, as in a table.
            let tests = claims.len() as f64;
            let (mut found, mut p_values) = (Vec::new(), Vec::new());
            for (fact, target, criteria) in &claims {
                let judged = judge(&fact.number, target, criteria, criteria.level() / tests);
                p_values.extend(judged.p_values.map(|found| (found.best * tests).min(1.0)));
                found.push((*fact, judged.number));
            }
            let p_value = p_values.into_iter().reduce(f64::min);
            criteria.refuse_idle_alpha(p_value.is_some())?;
            together(found, p_value, criteria)
        }
    };
    check.notes.extend(facts.trials_hint(criteria).filter(|_| !check.holds));
    check.notes.extend(prose::readings(&facts.readings(&left, answer)));
    check.notes.extend(unchecked);
    Ok(check)
}

/// The verdict is that of a table, and the number shown is the worst.
fn together(
    mut found: Vec<(&ClaimedFact, NumberCheck)>,
    p_value: Option<f64>,
    criteria: &Criteria,
) -> Check {
    found.sort_by_key(|(_, number)| (!number.fails(), number.holds));
    let is_exact = found.iter().all(|(_, number)| number.verdict == Verdict::Exact);
    let verdict = NumberCheck::verdict_of_all(found.iter().map(|(_, number)| number), is_exact);
    let all = format!("{} numbers", found.len());
    let failing = found.iter().filter(|(_, number)| number.fails());
    let failing: Vec<_> = failing.map(|(fact, number)| fact.called(number.subject)).collect();
    let test = prose::by_sampling(p_value, criteria.level());
    let summary = match verdict {
        Verdict::Refuted => {
            let verb = if failing.len() == 1 { "fails" } else { "fail" };
            format!("{} of {all} {verb}{test}: {}.", failing.len(), prose::listed(&failing))
        }
        Verdict::Undecided => {
            format!("The proved bounds are too wide to judge all {all}. {}", prose::sharpen())
        }
        Verdict::Exact => format!("Each of the {all} is exact."),
        _ => format!("Each of the {all} holds{test}."),
    };
    let each = |(fact, number): &(&ClaimedFact, NumberCheck)| {
        format!("{} is {}", fact.called(number.subject), number.verdict)
    };
    let notes = vec![format!(
        "One by one, {}.",
        prose::listed(&found.iter().map(each).collect::<Vec<_>>())
    )];
    let detail = Detail::Number(Box::new(found.swap_remove(0).1));
    Check { verdict, holds: verdict.passes(), summary, notes, p_value, detail }
}
