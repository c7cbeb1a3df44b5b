//! Pooling the sparse cells, by their chances alone, until few are left.

use std::collections::BTreeMap;

use super::tail::DENSE;
use super::{Cell, LEAST_CHANCE};

/// The exact sum costs about the cube of the number of sparse cells that expect a deal or more.
const MOST_SPARSE: f64 = 8.0;
/// Cells that expect less than ten to this power all pool together.
const RAREST_BAND: f64 = -16.0;

/// Pools neighbours that are about equally rare. Neighbours, so that a shifted law still shows;
/// equally rare, so that a common value cannot hide the sightings of a rare one.
pub(super) fn pool(cells: &[Cell]) -> Vec<Cell> {
    let trials = cells.iter().map(|cell| cell.seen).sum::<u64>() as f64;
    let expected = |cell: &Cell| cell.upper * trials;
    let sparse: f64 = cells.iter().map(expected).filter(|&deals| deals < DENSE).sum();
    let enough = DENSE.min(sparse / MOST_SPARSE);

    let mut groups = Vec::new();
    let mut open: BTreeMap<i32, Cell> = BTreeMap::new();
    for cell in cells {
        if expected(cell) >= enough {
            groups.push(*cell);
            continue;
        }
        let band = libm::log10(expected(cell)).floor().clamp(RAREST_BAND, 0.0) as i32;
        let group = open.entry(band).or_insert(Cell { lower: 0.0, upper: 0.0, seen: 0 });
        group.lower += cell.lower;
        group.upper += cell.upper;
        group.seen += cell.seen;
        if expected(group) >= enough {
            groups.extend(open.remove(&band));
        }
    }
    groups.extend(open.into_values());
    for group in &mut groups {
        group.lower = group.lower.max(LEAST_CHANCE);
        group.upper = group.upper.max(group.lower);
    }
    groups
}
