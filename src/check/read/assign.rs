//! Giving every column and every loose number a role: the user's, its label's, or a default.

use super::cells::{self, Cells, LIST, Loose, is_blank, limit};
use super::roles::{Roles, is_called};
use super::{label, loose};
use crate::base::error::Result;
use crate::base::setting::AS;
use crate::check::fields::{Field, Fields, OPEN_ROLE};
use crate::check::key::{self, KeyForm, KeyRelation};
use crate::check::numeral::Figure;
use crate::check::role::{Claimed, KeyedBy, Meaning, Role};
use crate::check::sheet::Sheet;
use crate::input::{counted, listed, listed_quoted, quoted, suggestion, unguarded};

const MOST_COLUMNS: usize = 1000;
const LEAST_OUTCOMES: usize = 20;

/// A column, or a number outside the table.
pub(super) struct Series {
    pub field: Field,
    /// The label that gives its role.
    said: String,
    pub role: Option<Role>,
    /// One for each row, or just one.
    pub cells: Vec<String>,
    pub is_column: bool,
    /// For the keys: how the values of a row stand to its key, as under the heading `at least`.
    pub relation: KeyRelation,
    title: Option<String>,
}

/// Cells in which every number has a role.
pub(super) struct Assigned {
    /// With its fields, and nothing else.
    pub sheet: Sheet,
    pub series: Vec<Series>,
    /// That of each row.
    pub lines: Vec<usize>,
}

pub(super) fn roles(cells: Cells, file: &str, roles: &Roles) -> Result<Assigned> {
    let Cells {
        header,
        header_line,
        said,
        rows,
        loose,
        titles,
        has_semicolons,
        is_own,
        is_per_suit,
        ..
    } = cells;
    let mut fields = Fields { file: file.into(), titles, ..Fields::default() };
    let (mut lines, width) = (
        Vec::from_iter(rows.iter().map(|row| row.line)),
        rows.first().map_or(0, |row| row.cells.len()),
    );
    let sizes = cells::limit_rows(rows.len()).and(limit(width, MOST_COLUMNS, "columns", "fewer"));
    sizes.map_err(|error| error.within(file))?;
    let mut all: Vec<Series> = (0..width)
        .map(|place| {
            let heading = unguarded(header.get(place).map_or("", String::as_str));
            let stand_in = if width > 2 || place + 1 < width {
                format!("column {}", place + 1)
            } else {
                "the numbers".into()
            };
            let said = said.get(place).cloned().flatten().unwrap_or(heading.into());
            Series::new(heading, said, header_line.unwrap_or(lines[0]), stand_in, true)
        })
        .collect();
    for row in rows {
        all.iter_mut().zip(row.cells).for_each(|(column, cell)| column.cells.push(cell));
    }
    // A list that is as long as the roles is that many numbers.
    if width == 1 && lines.len() > 1 && roles.listed.len() == lines.len() + loose.len() {
        let numbers = std::mem::take(&mut lines).into_iter().zip(all.remove(0).cells);
        all.extend(numbers.map(|(line, text)| Series::of(Loose::new(line, "", &text))));
    }
    all.extend(loose.into_iter().map(Series::of));
    fields.has_table = !lines.is_empty();
    if !fields.has_table {
        all.sort_by_key(|series| series.field.line);
    }
    all.iter_mut().for_each(|it| it.field.is_listed = it.is_column || !fields.has_table);
    give(&mut all, roles, &fields)?;
    join_fractions(&mut all);
    // Above headings or roles, a line with a number of no role is a title, unless it claims too.
    let is_headed = header_line.is_some()
        || !roles.listed.is_empty()
        || header.iter().skip(1).any(|it| !it.is_empty());
    let is_claimed = |line| {
        let is_read = |it: &Series| it.claimed().is_some() || matches!(it.role, Some(Role::Trials));
        all.iter().any(|it| !it.is_column && it.field.line == line && is_read(it))
    };
    let is_title = |it: &&Series| {
        is_headed && it.title.is_some() && it.role.is_none() && !is_claimed(it.field.line)
    };
    let titles =
        Vec::from_iter(all.iter().filter(is_title).map(|it| (it.field.line, it.title.clone())));
    all.retain(|it| it.is_column || titles.iter().all(|title| title.0 != it.field.line));
    fields.titles.splice(..0, titles.into_iter().filter_map(|title| title.1));
    fields.titles.dedup();
    if !fields.has_table {
        make_row(&mut all, &mut lines);
    }
    head_columns(&mut all, lines.len());
    let is_skipped = |it: &&Series| matches!(it.role, Some(Role::Skip)) && it.has_numbers();
    let skipped = all.iter().filter(is_skipped).map(|it| &it.field);
    let skipped =
        skipped.map(|it| if it.label.is_empty() { it.stand_in.clone() } else { quoted(&it.label) });
    fields.skipped = skipped.collect();
    fields.skipped.dedup();
    fields.all = all.iter().map(|series| series.field.clone()).collect();
    refuse_open(&all, &fields)?;
    let sheet = Sheet { fields, has_semicolons, is_own, is_per_suit, ..Sheet::default() };
    Ok(Assigned { sheet, series: all, lines })
}

impl Series {
    fn new(label: &str, said: String, line: usize, stand_in: String, is_column: bool) -> Self {
        let field = Field {
            label: label.into(),
            line,
            stand_in,
            role: OPEN_ROLE.into(),
            is_listed: false,
            is_given: false,
            is_presumed: false,
        };
        let (cells, relation) = (Vec::new(), KeyRelation::Equal);
        let mut series = Self {
            field,
            said: String::new(),
            role: None,
            cells,
            is_column,
            relation,
            title: None,
        };
        series.say(&said);
        series
    }

    fn of(Loose { line, label, said, text, title }: Loose) -> Self {
        let series = Self::new(&label, said, line, quoted(&text), false);
        Self { cells: vec![text], title, ..series }
    }

    /// Gives it the role of a label, if that is known.
    fn say(&mut self, said: &str) {
        (self.said, self.role) = (said.into(), label::role(said));
        self.field.role =
            self.role.as_ref().map_or(OPEN_ROLE.into(), |role| label::name(role, said));
    }

    fn has_numbers(&self) -> bool {
        self.cells.iter().any(|cell| cell == LIST || loose::has_number(cell))
    }

    /// Whether most of its cells are sizes or values.
    fn has_keys(&self) -> bool {
        let sample = &self.cells[..self.cells.len().min(100)];
        let keys = sample.iter().filter(|cell| key::read(cell).is_some()).count();
        keys > 0 && 2 * keys >= sample.len()
    }

    pub fn is_key(&self) -> bool {
        matches!(self.role, Some(Role::Size(_) | Role::Value(_)))
    }

    pub fn is_constant(&self) -> bool {
        self.cells.iter().all(|cell| *cell == self.cells[0])
    }

    pub fn claimed(&self) -> Option<&Claimed> {
        if let Some(Role::Claim(meaning)) = &self.role { Some(&meaning.claimed) } else { None }
    }
}

/// Applies the user's roles.
fn give(all: &mut [Series], roles: &Roles, fields: &Fields) -> Result<()> {
    let give = |series: &mut Series, role: &str| {
        // Given as a role, `n` is never the values.
        series.say(if label::plain(role) == "n" { "size" } else { role });
        series.field.is_given = true;
    };
    let mut places = Vec::from_iter((0..all.len()).filter(|&place| all[place].field.is_listed));
    let width = places.len();
    // Columns of words need no place in the list.
    if roles.listed.len() < width {
        places.retain(|&place| all[place].has_numbers() || all[place].has_keys());
    }
    if !roles.listed.is_empty() && roles.listed.len() != places.len() {
        let has = match fields.has_table {
            true => format!("the table has {}", counted(width, "column")),
            false => {
                let numbers = Vec::from_iter(all.iter().map(|it| it.field.stand_in.clone()));
                format!("the file has {}: {}", counted(width, "number"), listed(&numbers))
            }
        };
        let (given, open) = (counted(roles.listed.len(), "role"), vec![OPEN_ROLE; width].join(","));
        let line = all.first().map_or(0, |series| series.field.line);
        let message = format!("{AS} lists {given}, and {has}; give {}", AS.set_to(open));
        return Err(fields.error_at(line, if width == 0 { NO_NUMBER } else { &message }));
    }
    places.into_iter().zip(&roles.listed).for_each(|(place, role)| give(&mut all[place], role));
    for (name, role) in &roles.named {
        let line = |it: &Series| if it.is_column { 0 } else { it.field.line };
        let called = all.iter_mut().filter(|it| is_called(name, &it.field.label, line(it)));
        if called.map(|series| give(series, role)).count() == 0 {
            let labels = all.iter().map(|it| &it.field.label).filter(|label| !label.is_empty());
            let known = match listed_quoted(labels) {
                labels if labels.is_empty() => "it has none, so list the roles in order".into(),
                labels => format!("its labels are {labels}"),
            };
            return Err(fields.error_at(
                0,
                format!("{AS} names {}, which is no label in it; {known}", quoted(name)),
            ));
        }
    }
    Ok(())
}

const NO_NUMBER: &str = "there is no number in it; give a number or a table";

/// `mean_numerator` and `mean_denominator`, and their like, become one series of fractions.
fn join_fractions(all: &mut [Series]) {
    for top in 0..all.len() {
        let said = all[top].said.to_lowercase();
        let is_partner = |it: &Series| {
            it.said.to_lowercase() == said.replace("numerator", "denominator")
                && it.is_column == all[top].is_column
        };
        let fraction = said.replace("numerator", "fraction");
        let is_top = said.contains("numerator") && label::role(&fraction).is_some();
        let Some(bottom) = all.iter().position(|it| is_top && is_partner(it)) else { continue };
        let denominators = std::mem::take(&mut all[bottom].cells);
        for (cell, denominator) in all[top].cells.iter_mut().zip(&denominators) {
            if !is_blank(cell) || !is_blank(denominator) {
                *cell += &format!("/{denominator}");
            }
        }
        (all[top].role, all[bottom].role) = (label::role(&fraction), Some(Role::Skip));
        (all[top].field.role, all[bottom].field.role) =
            (said, std::mem::take(&mut all[bottom].said));
    }
}

/// Labelled numbers with a value among them are one row. A lone `value` is the result.
fn make_row(all: &mut [Series], lines: &mut Vec<usize>) {
    let has_claim = all.iter().any(|series| series.claimed().is_some());
    match all.iter().position(|series| matches!(series.role, Some(Role::Value(_)))) {
        Some(place) if has_claim => {
            lines.push(all[place].field.line);
            all.iter_mut().for_each(|series| series.is_column = true);
        }
        Some(place) if !all[place].field.is_given => all[place].say("result"),
        _ => {}
    }
}

/// The defaults for columns whose headings are missing or unknown.
fn head_columns(all: &mut [Series], rows: usize) {
    let width = all.iter().take_while(|series| series.is_column).count();
    let columns = &mut all[..width];
    let is_open = |it: &Series| it.role.is_none();
    // Words are no claim, though they may name the values.
    let has_values = columns.iter().any(|it| matches!(it.role, Some(Role::Value(_))));
    let has_names = columns.iter().any(|it| is_open(it) && !it.has_numbers() && it.has_keys());
    let has_keys =
        rows == 1 || columns.iter().any(|it| it.is_key() || is_open(it) && it.has_keys());
    for column in columns.iter_mut().filter(|it| is_open(it) && !it.has_numbers()) {
        let is_blank = column.cells.iter().all(|cell| is_blank(cell));
        let is_remark = !column.field.label.is_empty() && (has_values || !column.has_keys());
        if is_blank && width > 2 || is_remark && has_keys {
            column.say("skip");
        } else if is_remark {
            // They stand where the keys should, and are refused as such.
            column.say("k");
        }
    }
    let is_noun = |it: &Series| {
        // A short list under a noun is as likely to be counts as outcomes.
        is_open(it)
            && !it.field.label.is_empty()
            && it.has_keys()
            && (width > 1 || rows >= LEAST_OUTCOMES)
    };
    let has_claim = |columns: &[Series]| columns.iter().any(|it| it.claimed().is_some());
    // The first column, with no heading, has the keys or only numbers the rows.
    if let [first, rest @ ..] = columns
        && is_open(first)
        && first.field.label.is_empty()
    {
        let has_keys = rest.iter().any(|it| it.is_key() || is_noun(it) && has_claim(rest));
        let is_index = first.cells.iter().all(|cell| cell.parse::<u32>().is_ok());
        first.say(if rest.is_empty() {
            "result"
        } else if has_keys && is_index && rest.len() > 1 {
            "skip"
        } else {
            "k"
        });
    }
    let has_means = columns
        .iter()
        .filter_map(Series::claimed)
        .any(|it| !it.is_row_chance() && !it.is_whole() && *it != Claimed::Unknown);
    let (mut has_key, may_be_joint) =
        (columns.iter().any(Series::is_key), has_claim(columns) && !has_means);
    for column in columns.iter_mut().filter(|it| is_noun(it)) {
        // Beside the names of hands, numbers may rank them in any way.
        let is_plain = || {
            column
                .cells
                .iter()
                .all(|it| matches!(key::parse(it), Some((_, KeyForm::Bare | KeyForm::YesNo))))
        };
        if !(has_names
            && column.has_numbers()
            && width > 2
            && !column.cells.iter().any(|it| key::is_word(it)))
            && (!has_key || may_be_joint && is_plain())
        {
            column.say("k");
            column.field.role = if has_means { "n" } else { "value" }.into();
            (column.field.is_presumed, has_key) = (true, true);
        }
    }
    let mut others = columns
        .iter_mut()
        .filter(|it| !it.is_key() && !matches!(it.role, Some(Role::Skip | Role::Trials)));
    if let (Some(only), None) = (others.next(), others.next())
        && only.role.is_none()
        && only.field.label.is_empty()
    {
        only.say("result");
    }
    let has_sizes = columns.iter().any(|it| matches!(it.role, Some(Role::Size(_))));
    for column in columns.iter_mut().filter(|it| !it.field.is_given) {
        let is_whole = |cell: &String| {
            is_blank(cell)
                || Figure::read(cell)
                    .ok()
                    .flatten()
                    .is_none_or(|it| it.readings().iter().any(|it| it.is_whole()))
        };
        match (&column.role, label::plain(&column.said).as_str()) {
            (_, "deals" | "hands")
                if has_key && !has_means && !has_sizes && (rows == 1 || !column.is_constant()) =>
            {
                column.say("count")
            }
            (_, "frequency" | "frequencies" | "observed") if !column.cells.iter().all(is_whole) => {
                let is_observed = column.said.eq_ignore_ascii_case("observed");
                column.say(if is_observed { "estimated chance" } else { "chance" });
            }
            _ => {}
        }
    }
    // Under `n,value` the second column is the claim, and under `at least,chance` the first is not.
    let (is_claimless, keys) =
        (!has_claim(columns), columns.iter().filter(|it| it.is_key()).count());
    match columns {
        [_, .., last]
            if is_claimless
                && keys > 1
                && last.said.eq_ignore_ascii_case("value")
                && !last.field.is_given =>
        {
            last.say("result")
        }
        [first, _, ..]
            if keys == 0
                && !first.field.is_given
                && rows > 1
                && first.cells.iter().all(|it| key::read(it).is_some()) =>
        {
            first.relation = match first.claimed() {
                Some(Claimed::Chance(relation)) if *relation != KeyRelation::Equal => *relation,
                Some(Claimed::Unknown) => KeyRelation::Equal,
                _ => return,
            };
            first.role = Some(Role::Value(KeyedBy::Either));
        }
        _ => {}
    }
}

/// Refuses a file in which a number has no role, or none is a claim.
fn refuse_open(all: &[Series], fields: &Fields) -> Result<()> {
    let mut open = Vec::from_iter((0..all.len()).filter(|&place| all[place].role.is_none()));
    open.sort_by_key(|&place| all[place].field.line);
    if let Some(&first) = open.first() {
        let Series { field, is_column, cells, .. } = &all[first];
        let has_names =
            all.iter().any(|it| it.is_key() && it.cells.iter().any(|cell| key::is_word(cell)));
        let near = suggestion(&key::near_hands(&field.label)).filter(|_| has_names && !is_column);
        let fault = match (field.label.as_str(), is_column, near) {
            (label, _, Some(near)) => {
                format!("{} is no poker hand; {near} If it is no row", quoted(label))
            }
            ("", true, _) => format!("no heading says which role {} has", fields.called(first)),
            ("", false, _) => format!("no label says what {} is", quoted(&cells[0])),
            (label, true, _) => format!("the heading {} is not a known one", quoted(label)),
            (label, false, _) => {
                format!("{} is no known label for {}", quoted(label), quoted(&cells[0]))
            }
        };
        let is_beside = fields.has_table && !is_column && !fault.ends_with("row");
        let fault = if is_beside {
            fault + ", and the line is no row; mend it if it is one, or else"
        } else {
            fault
        };
        return Err(fields.refuse_all(&open, &fault));
    }
    let columns = all.iter().filter(|it| it.is_column && !matches!(it.role, Some(Role::Skip)));
    let is_sample = columns.map(|it| matches!(it.role, Some(Role::Value(_)))).eq([true]);
    match all.iter().any(|it| matches!(it.role, Some(Role::Claim(Meaning { .. })))) || is_sample {
        true => Ok(()),
        false if all.is_empty() => Err(fields.error_at(0, NO_NUMBER)),
        false => Err(fields
            .refuse_all(&Vec::from_iter(0..all.len()), "no label says which number is the claim")),
    }
}
