//! From a question to its answers: the limits, the method, the cross-check and the simulation.

use crate::answer::{Answer, Event, Simulation};
use crate::control::{Control, Cost};
use crate::error::{Error, Result};
use crate::law::Law;
use crate::method::Method;
use crate::options::Options;
use crate::outcome::{Outcome, Sample};
use crate::problem::Problem;
use crate::question::Question;
use crate::simulate::{self, fit};

/// Answers a question: once for each size of its range, in the order given.
///
/// # Errors
/// If an option does not suit the question, or the work is estimated to pass a limit. Both are
/// found before the work starts.
pub fn solve(question: impl Into<Question>, options: &Options) -> Result<Vec<Answer>> {
    let question = question.into();
    let (problem, event) = (question.problem(), question.event()?);
    if options.work_dir.is_some() && !problem.saves_parts() {
        return Err(Error::bad_input("only `piles` saves its work; leave out --work-dir"));
    }
    options.validate()?;
    let mut control = Control::new(options);
    control.event = event;
    let dealing = dealing_cost(problem, &control);
    if options.method == Method::Simulate {
        return estimate(problem, &control, dealing);
    }

    // Everything is admitted before anything runs.
    let job = problem.plan(&control)?;
    let second = options.cross_check.then(|| problem.plan_cross_check(&control)).transpose()?;
    control.admit(job.cost, &job.advice)?;
    let mut cost = job.cost;
    if let Some(second) = &second {
        cost = cost.then(second.cost);
        control.admit(cost, "leave out --cross-check")?;
    }
    control.admit(cost.then(dealing), "ask for fewer --trials")?;

    let found = (job.run)(&control)?;
    let witnesses = second.map(|second| (second.run)(&control)).transpose()?;
    let mut answers = assemble(problem, &control, found)?;
    for (answer, witness) in answers.iter_mut().zip(witnesses.into_iter().flatten()) {
        let whole = answer.event.as_ref().map_or(&answer.outcome, |event| &event.underlying);
        answer.cross_check = Some(witness.compare(whole));
    }
    if options.trials > 0 {
        for (index, answer) in answers.iter_mut().enumerate() {
            let whole = deal(problem, index, &control)?;
            let sample = event.map(|values| whole.indicator(values)).unwrap_or(whole);
            answer.simulation =
                Some(Simulation { p_value: fit::p_value(&answer.outcome, &sample), sample });
        }
    }
    Ok(answers)
}

/// The exact law of a question of one size, with the default options.
///
/// # Errors
/// As [`solve`], and if the question is a range.
pub fn law(question: impl Into<Question>) -> Result<Law> {
    let question = question.into();
    if question.problem().len() > 1 {
        return Err(Error::bad_input("a range has a law for each size; call `solve` for them"));
    }
    match solve(question, &Options::default())?.pop().map(|answer| answer.outcome) {
        Some(Outcome::Exact(law)) => Ok(law),
        _ => Err(Error::self_check("the default method gave no exact law")),
    }
}

fn estimate(problem: &dyn Problem, control: &Control, dealing: Cost) -> Result<Vec<Answer>> {
    let options = control.options;
    if options.trials == 0 {
        return Err(Error::bad_input(
            "--method simulate needs at least one deal; give --trials 1e6, say",
        ));
    }
    if options.cross_check || options.work_dir.is_some() {
        let option = if options.cross_check { "--cross-check" } else { "--work-dir" };
        return Err(Error::bad_input(format!(
            "{option} needs an exact method; leave it out, or choose another --method"
        )));
    }
    control.admit(dealing, "ask for fewer --trials")?;
    let found = (0..problem.len())
        .map(|index| Ok((Method::Simulate, Outcome::Estimated(deal(problem, index, control)?))))
        .collect::<Result<_>>()?;
    assemble(problem, control, found)
}

fn dealing_cost(problem: &dyn Problem, control: &Control) -> Cost {
    if control.options.trials == 0 {
        return Cost::default();
    }
    let per_trial: f64 = (0..problem.len()).map(|index| problem.seconds_per_deal(index)).sum();
    Cost { bytes: 0.0, seconds: per_trial * control.options.trials as f64 / control.speedup() }
}

fn deal(problem: &dyn Problem, index: usize, control: &Control) -> Result<Sample> {
    let progress =
        |done| control.progress("simulating", (index as f64 + done) / problem.len() as f64);
    simulate::sample(problem.dealer(index)?.as_ref(), control, progress)
}

fn assemble(
    problem: &dyn Problem,
    control: &Control,
    found: Vec<(Method, Outcome)>,
) -> Result<Vec<Answer>> {
    let answer = |((method, whole), description): ((Method, Outcome), _)| {
        let (outcome, event) = match control.event {
            Some(values) => {
                (whole.indicator(values), Some(Event { values: values.clone(), underlying: whole }))
            }
            None => (whole, None),
        };
        Answer { method, outcome, simulation: None, cross_check: None, description, event }
    };
    Ok(found.into_iter().zip(problem.describe(control)?).map(answer).collect())
}
