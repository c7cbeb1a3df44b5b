//! Adds up finished work, from any thread, into progress.

use std::sync::Mutex;

use super::Control;

pub(crate) struct Meter<'a> {
    control: &'a Control<'a>,
    stage: &'a str,
    total: f64,
    done: Mutex<f64>,
}

impl<'a> Meter<'a> {
    /// `total` is all the work, in any unit.
    pub fn new(control: &'a Control, stage: &'a str, total: f64) -> Self {
        Self { control, stage, total, done: Mutex::new(0.0) }
    }

    pub fn add(&self, work: f64) {
        let mut done = self.done.lock().expect("no observer panics");
        *done += work;
        self.control.progress(self.stage, *done / self.total);
    }
}
