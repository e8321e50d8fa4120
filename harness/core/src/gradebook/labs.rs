//! Fills one gradebook with the points of several labs, which were graded before.

use std::collections::HashMap;

use super::fill::{Changes, as_cell};
use super::filled::Remarks;
use super::{Filler, Mark};
use crate::class::{Class, PersonId};
use crate::error::{Context, Result, bail};
use crate::import::lms::{Columns, Gradebook};

pub struct LabMarks {
    pub name: String,
    /// Extra credit is filled in only if its column is named.
    pub columns: Columns,
    pub points_possible: f64,
    pub marks: HashMap<PersonId, Mark>,
}

pub struct FilledLabs {
    pub csv: Vec<u8>,
    /// Students, under the titles of what should be known of their cells.
    pub lists: Vec<(String, Vec<String>)>,
}

/// `class` has no entries, and was enrolled with this gradebook.
pub fn fill_labs(book: &Gradebook, class: &Class, labs: &[LabMarks]) -> Result<FilledLabs> {
    let (mut changes, mut lists, mut users, mut last) =
        (Changes::new(), Vec::new(), HashMap::new(), None);
    for LabMarks { name, columns, points_possible, marks } in labs {
        let filler =
            Filler::new(book, columns, class, false).with_context(|| format!("for {name}"))?;
        let (target, mut remarks) = (&filler.target, Remarks::default());
        let extra_column = target.extra_column.filter(|_| columns.extra.is_some());
        for column in target.column.into_iter().chain(extra_column) {
            if let Some(other) = users.insert(column, name) {
                let title = book.titles().get(column);
                bail!("{other} and {name} would both fill the column {title:?}; give each its own");
            }
        }
        let (mut missing, mut unfilled) = (Vec::new(), Vec::new());
        for (student, person) in filler.rows() {
            let Some(mark) = marks.get(&person.id) else {
                missing.push(person.to_string());
                continue;
            };
            let points = filler.points(student, person, mark, *points_possible, &mut remarks);
            let extra =
                extra_column.and_then(|_| filler.extra_credit(student, person, mark, &mut remarks));
            for (column, value) in
                [target.column.zip(points), extra_column.zip(extra)].into_iter().flatten()
            {
                changes.insert((student.row, column), as_cell(target, value));
            }
            unfilled.extend(
                (extra_column.is_none() && mark.extra_credit > Some(0.0))
                    .then(|| person.to_string()),
            );
        }
        let unlisted =
            class.people.iter().filter(|own| !own.is_enrolled && marks.contains_key(&own.id));
        let unlisted = Vec::from_iter(unlisted.map(ToString::to_string));
        let own: [(_, &[String]); 3] = [
            ("Students without a submission, left as they were", &missing),
            ("Graded, but not in this gradebook", &unlisted),
            ("Have extra credit, for which you chose no column", &unfilled),
        ];
        let all = own.into_iter().chain(remarks.lists()).filter(|(_, names)| !names.is_empty());
        lists.extend(all.map(|(title, names)| (format!("{name}: {title}"), names.into())));
        last = Some(filler);
    }
    let filler = last
        .context("no graded lab has a column; choose one for each lab that should be filled in")?;
    Ok(FilledLabs { csv: filler.upload(changes), lists })
}
