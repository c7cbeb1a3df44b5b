//! A link's keys and values, as a request under the page's limits.

use std::time::Duration;

use exactdeal::Setting;
use exactdeal::request::{ClaimSource, DeckSource, Request, Subject};

use crate::fields::{QUESTIONS, is_offered, key};
use crate::{refusal, thrown};

const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_BYTES: u64 = 1 << 30;

pub struct Question {
    pairs: Vec<(String, String)>,
    command: String,
}

impl Question {
    pub fn read(pairs: &str, command: String) -> Result<Self, String> {
        let pairs = serde_json::from_str(pairs).map_err(|error| refusal(error.to_string()))?;
        Ok(Self { pairs, command })
    }

    fn get(&self, wanted: &str) -> Option<&str> {
        self.pairs.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }

    pub fn subject(&self) -> Result<Subject, String> {
        let name = self.get("ask").filter(|name| QUESTIONS.contains(name));
        let unknown = || refusal("the link asks an unknown kind of question; choose one".into());
        Subject::named(name.ok_or_else(unknown)?, self.get("query")).map_err(thrown)
    }

    /// Answers that are already found take only the settings that write or judge them.
    pub fn request(&self, subject: Subject) -> Result<Request, String> {
        let is_solved = matches!(subject, Subject::Solved(_));
        let mut request = Request::new(subject);
        for (name, value) in self.pairs.iter().filter(|(key, _)| key != "ask" && key != "query") {
            let mut offered = Setting::ALL.iter().copied().filter(|&it| is_offered(it));
            let setting = offered.find(|&it| key(it) == *name).ok_or_else(|| {
                refusal(format!("the page has no field “{name}”; take it out of the link"))
            })?;
            match setting {
                // Files are decoded as they are opened.
                Setting::Encoding => {}
                _ if is_solved && !request.subject.takes(setting) => {}
                Setting::Deck if value.contains('\n') => {
                    request.deck = Some(DeckSource::Listing(value.clone()));
                }
                Setting::Deck
                    if value.contains(['.', '/', '\\'])
                        && !value.contains(['=', '＝'])
                        && !value.starts_with(char::is_numeric) =>
                {
                    let advice = "open its file under “Use your own deck list”";
                    return Err(refusal(format!(
                        "a page cannot follow a path to a deck; {advice}"
                    )));
                }
                Setting::CheckFile => {
                    request.claim =
                        Some(ClaimSource::Contents("claim".into(), value.clone().into()));
                }
                _ => request.set(setting, value).map_err(thrown)?,
            }
        }
        request.simulates_by_default = !is_solved;
        request.spelling = crate::fields::spelling;
        request.command = Some(self.command.clone());
        (request.max_time, request.max_memory) = (Some(MOST_TIME), Some(MOST_BYTES));
        Ok(request)
    }
}
