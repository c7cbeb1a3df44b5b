//! What the page's worker calls: a thin layer over `Request`. Values cross as JSON.

mod fields;
mod question;

use std::sync::Arc;

use exactdeal::request::{Request, Subject};
use exactdeal::{Answer, Error, Limit, Observer};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

pub use fields::fields;
use question::Question;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = listener)]
    fn progress(stage: &str, done: f64);

    #[wasm_bindgen(js_namespace = listener)]
    fn notice(message: &str);
}

struct Worker;

impl Observer for Worker {
    fn progress(&self, stage: &str, done: f64) {
        progress(stage, done);
    }

    fn notice(&self, message: &str) {
        notice(message);
    }
}

/// An error as the worker throws it: its message, and whether the command could do better.
fn thrown(error: Error) -> String {
    let is_past_limit =
        matches!(error, Error::PastLimit { limit: Limit::Time | Limit::Memory, .. });
    json!({ "message": error.spelled(fields::spelling), "isPastLimit": is_past_limit }).to_string()
}

fn refusal(message: String) -> String {
    json!({ "message": message, "isPastLimit": false }).to_string()
}

/// A question with its answers, to be written in any format without solving it again.
#[wasm_bindgen]
pub struct Solved {
    question: Question,
    /// The same request, about the answers that were found.
    written: Request,
    summary: String,
}

#[wasm_bindgen]
impl Solved {
    /// Answers a question, which is a list of keys and values.
    #[wasm_bindgen(constructor)]
    pub fn new(pairs: &str, command: String) -> Result<Self, String> {
        let question = Question::read(pairs, command)?;
        let mut request = question.request(question.subject()?)?;
        request.observer = Some(Arc::new(Worker));
        request.log = false;
        request.fit_to_format();
        let reply = request.solve().map_err(thrown)?;
        let check = reply.check.as_ref().map(|check| {
            json!({ "holds": check.holds(), "verdict": check.verdict().to_string(), "reason": check.reason() })
        });
        let is_confirmed = reply.answers.iter().all(Answer::is_confirmed);
        let summary =
            json!({ "check": check, "isConfirmed": is_confirmed, "isRange": reply.is_range });
        request.observer = None;
        let written = match reply.deck {
            Some(_) => request,
            None => question.request(Subject::Solved(reply.answers))?,
        };
        Ok(Self { question, written, summary: summary.to_string() })
    }

    /// The verdict on the claim, and whether every second route agrees.
    pub fn summary(&self) -> String {
        self.summary.clone()
    }

    /// One of the command's formats, or `html`, `svg` or `strategy`.
    pub fn write(&self, format: &str) -> Result<String, String> {
        let mut request = match format {
            "strategy" => self.question.request(self.question.subject()?)?,
            _ => self.written.clone(),
        };
        request.log &= format == "svg";
        request.format = format.parse().ok();
        // The page shows this as the mean, so it must not be a term.
        if format == "fraction" {
            (request.claim, request.criteria, request.roles) = Default::default();
        }
        request.fit_to_format();
        match format {
            "html" => request.html(),
            "svg" => request.figure(),
            "strategy" => {
                request.observer = Some(Arc::new(Worker));
                request.best_play()
            }
            _ => request.report().map(|(_, report)| report),
        }
        .map_err(thrown)
    }
}

/// The text of a file that a visitor has dropped: by its byte-order mark, else in this encoding.
#[wasm_bindgen]
pub fn decode(bytes: &[u8], encoding: &str) -> Result<String, String> {
    exactdeal::decode(bytes, "the file", Some(encoding)).map(String::from).map_err(thrown)
}
