use super::stock::Shape;
use crate::{Method, Outcome, Result, control::Control, problem::Job};
pub(super) fn covers(_: Shape) -> bool {
    false
}
pub(super) fn plan<'a>(_: Vec<Shape>, _: &Control) -> Result<Job<'a, Vec<(Method, Outcome)>>> {
    Err(crate::problem::unknown_method(Method::Certified, "piles", "an exact method"))
}
