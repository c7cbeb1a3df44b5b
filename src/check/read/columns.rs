//! From cells to a claim: which column holds the keys, and which hold numbers.

use indexmap::IndexSet;

use super::cells::{
    Cells, ClaimFile, KEYS, LIST, NO_NUMBER, at_line, has_digit, is_blank, is_numeric, limit,
    limit_rows, no_key,
};
use super::label::Label;
use super::vocabulary::Lexeme;
use super::{labelled, titles};
use crate::budget::Meter;
use crate::check::claim::Content;
use crate::check::facts::Facts;
use crate::check::key::{self, KeyForm, KeyRelation};
use crate::check::numeral::{Figure, Mark, unreadable};
use crate::check::role::Claimed;
use crate::check::sheet::{ClaimColumn, KeyedBy, RowKey, Sheet};
use crate::error::{Error, Result};
use crate::input::{Row, quoted, unguarded};

const MOST_COLUMNS: usize = 1000;
/// Of all the numbers of a file together, with their exponents written out.
const MOST_DIGITS: usize = 40_000_000;

pub(super) fn content(cells: Cells, file: &ClaimFile) -> Result<Content> {
    let Cells { header, mut rows, labelled: mut beside, nouns, prose, remarks, has_semicolons } =
        cells;
    let width = rows.first().map_or(0, |row| row.cells.len());
    limit_rows(rows.len())?;
    limit(width, MOST_COLUMNS, "columns", "fewer")?;
    let mut header =
        header.filter(|names| names.len() == width).unwrap_or_else(|| vec![String::new(); width]);
    header.iter_mut().for_each(|name| *name = unguarded(name).into());
    join_fractions(&mut header, &mut rows);
    file.meter.check()?;
    let headings = Label::all(&header);
    let has_numbers = |&place: &usize| {
        // A column of means with no readable cell is a fault, and must not be passed over.
        let is_claim = headings[place].is(is_mean_or_chance);
        let mut cells = rows.iter().map(|row| &row.cells[place]);
        cells.any(|cell| is_numeric(cell) || (is_claim && !is_blank(cell)))
    };
    // A column that is the same in every row may be a setting, unless the rows are values.
    let has_settings =
        headings.iter().any(|it| it.is(|role| role.is_mean() || *role == Claimed::CHANCE))
            && headings.iter().all(|it| it.key() != Some(KeyedBy::Value));
    let (settings, others): (Vec<usize>, Vec<usize>) = (0..width).partition(|&place| {
        let first = &rows[0].cells[place];
        has_settings
            && rows.iter().all(|row| row.cells[place] == *first)
            && titles::field(&header[place], first, file).is_some()
    });
    let mut places: Vec<usize> = others.iter().copied().filter(has_numbers).collect();
    if let [only] = places[..]
        && rows.len() > 1
        && headings[only].key().is_some()
    {
        let fault =
            format!("its only numbers are the sizes or values under {}", quoted(&header[only]));
        return Err(Error::bad_input(fault + "; add a column of means, chances or counts"));
    }

    // A title cannot change a claim that says all of itself.
    let add_titles = |facts: &mut Facts, is_plain, has_heading| {
        facts.titles.retain(|_| is_plain);
        titles::read(if is_plain { &prose } else { &[] }, has_heading, file)
            .map(|it| facts.titles.extend(it))
    };
    let key_place = key_place(&places, &headings, &rows);
    if key_place.is_none() && rows.len() <= 1 {
        beside.extend(header.into_iter().zip(rows.pop().map_or(Vec::new(), |row| row.cells)));
        let mut facts = labelled::sort(beside, file, false)?;
        let is_plain = facts.claims.iter().all(|fact| !fact.role.is_qualified());
        let has_label = facts.claims.iter().any(|fact| fact.role != Claimed::Unknown);
        add_titles(&mut facts, is_plain, has_label)?;
        return Ok(Content::Record(Box::new(facts)));
    }
    places.retain(|&place| Some(place) != key_place);
    beside.extend(settings.iter().map(|&it| (header[it].clone(), rows[0].cells[it].clone())));
    let is_total = |label: &str| label.is_empty() || Label::new(label).is_total();
    let total = rows.pop_if(|row| key_place.is_some_and(|place| is_total(&row.cells[place])));
    let relation = key_place.and_then(|place| headings[place].key_relation());
    let keys = keys(&rows, key_place, relation.unwrap_or(KeyRelation::Equal), file.meter)?;
    let claims = claim_places(&places, &headings)?;
    let is_read = |&place: &usize| Some(place) == key_place || claims.contains(&place);
    let mut facts = labelled::sort(beside, file, true)?;
    let key_columns = key_columns(&header, &headings, &rows);
    for &place in others.iter().filter(|&&place| headings[place].role.is_some()) {
        let is_key = Some(place) == key_place || key_columns.iter().any(|it| it.0 == header[place]);
        if is_read(&place) || headings[place].is_only_qualified() && places.contains(&place) {
            let is_key = is_key && !claims.contains(&place);
            facts.doubts.extend(file.doubts(&header[place], &headings[place], is_key));
        } else if !places.contains(&place) {
            let cells: IndexSet<String> = rows.iter().map(|row| row.cells[place].clone()).collect();
            titles::read(&Vec::from_iter(cells), false, file)?;
        }
    }
    facts.doubts.extend(nouns.iter().flat_map(|noun| file.doubts(noun, &Label::new(noun), false)));
    let unread = others.iter().copied().filter(|place| !is_read(place));
    let unread = unread.filter_map(|place| unread_name(&header[place], place, &rows)).collect();
    let mut bits = 0;
    let mut column = |place: usize| {
        let mut figure = |row: &Row| figure(&row.cells[place], row.line, &mut bits, file.meter);
        let mut column = ClaimColumn {
            heading: header[place].clone(),
            role: headings[place].role.clone().unwrap_or(Claimed::Unknown),
            notation: headings[place].notation(),
            is_sampled: headings[place].is_sampled(),
            cells: rows.iter().map(&mut figure).collect::<Result<_>>()?,
            total: total.as_ref().and_then(|row| Some((row.line, figure(row).ok()??))),
        };
        if column.role == Claimed::Count
            && !headings[place].holds(Lexeme::Count)
            && !column.may_be_counts()
        {
            column.role = Claimed::CHANCE;
        }
        Ok(column)
    };
    let mut columns: Vec<ClaimColumn> =
        claims.into_iter().map(&mut column).collect::<Result<_>>()?;
    if let Some(role) = key_place.and_then(|place| role_of_keys(&rows, place)) {
        let unnamed = columns.iter_mut().filter(|column| column.role == Claimed::Unknown);
        unnamed.for_each(|column| column.role = role.clone());
    }
    let is_plain = |column: &ClaimColumn| !column.role.is_qualified() && !column.role.is_spread();
    let is_plain =
        columns.iter().all(is_plain) && keys.iter().all(|key| key.form != KeyForm::Event);
    let is_told = |it: &ClaimColumn| {
        it.role != Claimed::Unknown && !it.heading.is_empty()
            || it.figures().all(|cell| cell.readings()[0].is_count())
    };
    add_titles(&mut facts, is_plain, columns.iter().any(is_told))?;

    let keyed_by = match key_place {
        None => KeyedBy::Position,
        Some(_) if headings.iter().any(Label::needs_value) => KeyedBy::Value,
        Some(place) => headings[place].key().unwrap_or(KeyedBy::Either),
    };
    let key_heading = key_place.map(|place| &header[place]).filter(|it| *it != KEYS);
    Ok(Content::Sheet(Box::new(Sheet {
        keys,
        key_heading: key_heading.cloned().unwrap_or_default(),
        key_columns,
        keyed_by,
        mark: mark(&columns),
        columns,
        facts,
        trials: common_trials(&headings, &rows),
        remarks,
        unread,
        has_semicolons,
        ..Sheet::default()
    })))
}

/// `P(2)` starts a row of a chance, and `E(2)` one of a mean.
fn role_of_keys(rows: &[Row], place: usize) -> Option<Claimed> {
    rows.iter().find_map(|row| match row.cells[place].as_bytes() {
        [b'P' | b'p', b'(', ..] => Some(Claimed::CHANCE),
        [b'E' | b'e', b'(', ..] => Some(Claimed::Mean),
        _ => None,
    })
}

/// The headed columns of whole numbers that claim nothing, if there are several.
fn key_columns(header: &[String], headings: &[Label], rows: &[Row]) -> Vec<(String, Vec<i64>)> {
    let is_name =
        |it: &Label| it.role == Some(Claimed::Unknown) && !it.plain.is_empty() && !it.is_total();
    let column = |place: usize| {
        let keys = rows.iter().map(|row| key::parse(&row.cells[place]));
        let keys = keys.map(|key| key.filter(|it| matches!(it.1, KeyForm::Bare | KeyForm::YesNo)));
        Some((header[place].clone(), keys.map(|key| Some(*key?.0.start())).collect::<Option<_>>()?))
    };
    let columns: Vec<_> =
        (0..header.len()).filter(|&it| is_name(&headings[it])).filter_map(column).collect();
    if columns.len() > 1 { columns } else { Vec::new() }
}

/// The name of a column that holds no claim, unless it has no number or only counts the rows.
fn unread_name(heading: &str, place: usize, rows: &[Row]) -> Option<String> {
    let cells = || rows.iter().map(|row| &row.cells[place]);
    let is_index =
        heading.is_empty() && (0..).zip(cells()).all(|(row, cell)| cell.parse() == Ok(row));
    (!is_index && cells().any(|cell| cell == LIST || has_digit(cell)))
        .then(|| if heading.is_empty() { format!("no. {}", place + 1) } else { heading.into() })
}

/// Makes one column of fractions from `mean_numerator` and `mean_denominator`, and their like.
fn join_fractions(header: &mut [String], rows: &mut [Row]) {
    let names: Vec<String> = header.iter().map(|name| name.to_lowercase()).collect();
    for (top, name) in names.iter().enumerate().filter(|(_, name)| name.contains("numerator")) {
        let partner = name.replace("numerator", "denominator");
        let Some(bottom) = names.iter().position(|name| *name == partner) else { continue };
        header[top] = name.replace("numerator", "fraction");
        for Row { cells, .. } in &mut *rows {
            let denominator = std::mem::take(&mut cells[bottom]);
            if !is_blank(&cells[top]) || !is_blank(&denominator) {
                cells[top] += &format!("/{denominator}");
            }
        }
    }
}

/// The number in a column headed `trials`, if every row has the same.
fn common_trials(headings: &[Label], rows: &[Row]) -> Option<u64> {
    let place = headings.iter().position(|it| it.plain == "trials")?;
    let first = &rows.first()?.cells[place];
    first.parse().ok().filter(|_| rows.iter().all(|row| row.cells[place] == *first))
}

fn is_mean_or_chance(role: &Claimed) -> bool {
    role.is_mean() || role.is_chance()
}

/// Of the columns with numbers, the likeliest to hold the keys. A bare list has none.
fn key_place(places: &[usize], headings: &[Label], rows: &[Row]) -> Option<usize> {
    let has_means = places.iter().any(|&place| headings[place].is(Claimed::is_mean));
    let is_unnamed = |place: usize| headings[place].role == Some(Claimed::Unknown);
    let rank = |&place: &usize| {
        let cells =
            rows.iter().take(if headings[place].is(is_mean_or_chance) { 2 } else { rows.len() });
        let keys: Vec<_> = cells.filter_map(|row| key::parse(&row.cells[place])).collect();
        // Beside names of hands, numbers may rank them in any way.
        let has_names = 2 * keys.iter().filter(|key| key.1 == KeyForm::Name).count() > rows.len();
        let is_whole = keys.len() + 1 >= rows.len() && !keys.is_empty();
        let is_varied = keys.len() < 2 || keys.iter().collect::<IndexSet<_>>().len() > 1;
        let kind = headings[place].key();
        let wanted = if has_means { KeyedBy::Size } else { KeyedBy::Value };
        // Of two columns, the first is the key unless it is plainly the claim.
        let is_named = places.len() > 2 && kind.is_some();
        let by_name = (is_named && is_varied, is_named && kind == Some(wanted));
        let is_fit = is_unnamed(place) && (is_whole || place == places[0]);
        (has_names, is_fit, by_name, std::cmp::Reverse(place))
    };
    let best = places.iter().copied().max_by_key(rank).filter(|_| places.len() > 1)?;
    // One row is a record, unless its key has the heading of one, or no heading says anything.
    let is_telling =
        |it: &Label| it.is_known() || it.is_sampled() || it.is_form() || it.role.is_none();
    let is_key = headings[best].key().is_some()
        && headings[best].doubts("", true).is_empty()
        && key::read(&rows[0].cells[best]).is_some()
        || key::is_word(&rows[0].cells[best])
        || headings[best].plain.is_empty()
        || !places.iter().any(|place| is_telling(&headings[*place]));
    (rows.len() > 1 || is_key).then_some(best)
}

/// `relation` is that of the keys' heading.
fn keys(
    rows: &[Row],
    place: Option<usize>,
    relation: KeyRelation,
    meter: &Meter,
) -> Result<Vec<RowKey>> {
    let key = |(position, row): (i64, &Row)| {
        meter.spend(1000)?;
        let (values, form) = match place.map(|place| &row.cells[place]) {
            Some(cell) => key::parse(cell).ok_or_else(|| no_key(row.line, cell))?,
            None => (position..=position, KeyForm::Bare),
        };
        let form = if relation == KeyRelation::Equal { form } else { KeyForm::Event };
        Ok(RowKey { line: row.line, values: relation.to(&values), form })
    };
    (0..).zip(rows).map(key).collect()
}

/// The columns that hold claims.
fn claim_places(places: &[usize], headings: &[Label]) -> Result<Vec<usize>> {
    let claims = places.iter().filter(|&&place| headings[place].role.is_some());
    let (unnamed, named): (Vec<usize>, Vec<usize>) =
        claims.partition(|&&place| headings[place].role == Some(Claimed::Unknown));
    let fault = match unnamed.len() {
        _ if !named.is_empty() => return Ok(named),
        0 if places.is_empty() => return Err(Error::bad_input(NO_NUMBER)),
        0 => "its headings name only numbers that are no claim, such as errors or times".into(),
        columns @ 2.. if !unnamed.iter().all(|&place| headings[place].is_form()) => {
            format!("no heading says which of its {columns} columns of numbers is the claim")
        }
        _ => return Ok(unnamed),
    };
    Err(Error::bad_input(fault + "; head the one to check `mean`, `probability` or `count`"))
}

fn figure(cell: &str, line: usize, bits: &mut usize, meter: &Meter) -> Result<Option<Figure>> {
    meter.spend(2000 + 100 * cell.len())?;
    if is_blank(cell) {
        return Ok(None);
    }
    let figure = Figure::read(cell)?.ok_or_else(|| at_line(line, unreadable(cell)))?;
    *bits += figure.bits() as usize;
    limit(*bits * 3 / 10, MOST_DIGITS, "digits in all", "a shorter table")?;
    meter.hold_more(figure.bits() as usize / 4)?;
    Ok(Some(figure))
}

fn mark(columns: &[ClaimColumn]) -> Option<Mark> {
    let figures = columns.iter().flat_map(ClaimColumn::figures);
    let mut marks =
        figures.filter_map(|it| if let Figure::Clear(_, mark) = it { *mark } else { None });
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}
