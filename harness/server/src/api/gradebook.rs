//! The grades of all labs: as one table, and as one file for the course system.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tank_core::class::Class;
use tank_core::gradebook::{FilledLabs, LabMarks, Mark, fill_labs};
use tank_core::import::{self, lms::Gradebook};
use tank_core::sheet::{self, SheetFile};
use tank_core::text::spreadsheet_cell;

use super::sheets;
use crate::app::App;
use crate::class::{GRADEBOOK, Rows};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::labs::base_of;
use crate::results::{self, Choices, Marks};
use crate::store::{Db, LabId, Member};

#[derive(Serialize)]
pub(crate) struct Table {
    pub labs: Vec<LabColumn>,
    pub students: Vec<StudentRow>,
}

#[derive(Serialize)]
pub(crate) struct LabColumn {
    id: LabId,
    name: String,
    base: String,
    /// `None` until it is graded.
    points_possible: Option<f64>,
    stale: bool,
    released: bool,
    #[serde(flatten)]
    choices: Choices,
    #[serde(skip)]
    marks: Option<Marks>,
}

#[derive(Serialize)]
pub(crate) struct StudentRow {
    id: i64,
    pub name: String,
    pub key: String,
    pub section: String,
    /// In the order of the labs.
    grades: Vec<Option<Mark>>,
    /// With the extra credit.
    pub total: f64,
}

fn columns(app: &App, db: &Db<'_>) -> Result<Vec<LabColumn>> {
    let mut all = Vec::new();
    for settings in db.labs()? {
        let (db, Ok(lab)) = (&db.of_lab(settings.id), app.lab(settings.id)) else { continue };
        let marks = Marks::read(db)?;
        all.push(LabColumn {
            id: settings.id,
            base: base_of(&settings),
            points_possible: marks.as_ref().map(|own| own.points_possible),
            stale: results::is_grading_stale(&lab, db, marks.as_ref(), || Rows::read(db))?,
            released: settings.is_released,
            choices: Choices::kept(db)?,
            name: settings.name,
            marks,
        });
    }
    Ok(all)
}

pub(crate) fn table_of(app: &App) -> Result<Table> {
    let (labs, students) = app.store.read(|db| Ok((columns(app, db)?, db.students()?)))?;
    let people = Vec::from_iter(students.iter().map(Member::person));
    let marks = Vec::from_iter(
        labs.iter().map(|lab| lab.marks.as_ref().map(|own| own.of(&people)).unwrap_or_default()),
    );
    let row = |Member { id, name, key, section, .. }| {
        let grades = Vec::from_iter(marks.iter().map(|lab| lab.get(&id).copied()));
        let total: f64 = grades
            .iter()
            .flatten()
            .flat_map(|mark| [mark.points, mark.extra_credit])
            .flatten()
            .sum();
        StudentRow { id, name, key, section, grades, total: (total * 100.0).round() / 100.0 + 0.0 }
    };
    Ok(Table { students: students.into_iter().map(row).collect(), labs })
}

pub(crate) fn table(call: &Call) -> Result<Reply> {
    Reply::json(table_of(&call.app)?)
}

fn check_current<'a>(mut labs: impl Iterator<Item = &'a LabColumn>) -> Result<()> {
    match labs.find(|lab| lab.stale) {
        Some(lab) => Err(refusal!(
            CONFLICT,
            "something has changed in {} since it was graded; grade it again",
            lab.name
        )),
        None => Ok(()),
    }
}

pub(crate) fn table_as_sheet(call: &Call) -> Result<Reply> {
    let Table { labs, students } = table_of(&call.app)?;
    check_current(labs.iter())?;
    let of_labs =
        labs.iter().flat_map(|lab| [lab.name.clone(), format!("{} extra credit", lab.name)]);
    let titles = ["name", "id", "section"]
        .map(String::from)
        .into_iter()
        .chain(of_labs)
        .chain(["total".into()]);
    let titles = Vec::from_iter(titles.map(|title| spreadsheet_cell(&title)));
    let row = |StudentRow { name, key, section, grades, total, .. }: &StudentRow| {
        let points = grades.iter().flat_map(|mark| {
            [mark.and_then(|own| own.points), mark.and_then(|own| own.extra_credit)]
        });
        let numbers = points
            .chain([Some(*total)])
            .map(|number| number.map(|own| own.to_string()).unwrap_or_default());
        Vec::from_iter(
            [name, key, section].map(|cell| spreadsheet_cell(cell)).into_iter().chain(numbers),
        )
    };
    let titles = Vec::from_iter(titles.iter().map(String::as_str));
    Ok(Reply::download("grades.csv", sheet::write(&titles, students.iter().map(row))?))
}

pub(crate) fn upload(call: &Call) -> Result<Reply> {
    let message = sheets::describe(&Gradebook::read(&sheets::uploaded(call)?)?);
    call.app.store.write(|db| {
        db.log_for_course(&call.author()?, "uploaded a gradebook for all labs")?;
        db.set_document(GRADEBOOK, Some(&call.body))
    })?;
    Reply::message(message)
}

pub(crate) fn set_columns(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        labs: BTreeMap<LabId, Titles>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Titles {
        column: Option<String>,
        extra_column: Option<String>,
    }
    let Body { labs } = call.json()?;
    call.app.store.write(|db| {
        for (lab, Titles { column, extra_column }) in labs {
            let db = &db.of_lab(db.of_lab(lab).settings()?.id);
            let held = Choices::kept(db)?;
            let (column, extra_column) =
                (column.unwrap_or(held.column), extra_column.unwrap_or(held.extra_column));
            let [first, second] = [&column, &extra_column].map(|title| if title.is_empty() { "none" } else { title });
db.log(&call.author()?, None, &format!("chose the gradebook's columns: {first} for the grade, and {second} for extra credit"))?;
Choices { column, extra_column, ..held }.keep(db)?;
        }
        Ok(())
    })?;
    Reply::message("The columns are saved.")
}

pub(crate) fn stored_book(app: &App) -> Result<Option<Gradebook>> {
    let bytes = app.store.read(|db| db.document(GRADEBOOK))?;
    Ok(bytes
        .map(|bytes| Gradebook::read(&SheetFile::uploaded("that was uploaded", bytes)))
        .transpose()?)
}

/// With every graded lab that has a column.
pub(crate) fn fill(
    app: &App,
    book: &Gradebook,
    labs: &[LabColumn],
    replace: bool,
) -> Result<FilledLabs> {
    let chosen = || labs.iter().filter(|lab| !lab.choices.column.is_empty());
    check_current(chosen())?;
    let students = app.store.read(|db| db.students())?;
    let mut class =
        Class::new("the class".into(), students.iter().map(Member::person).collect(), Vec::new())?;
    import::enrol(&mut class, book, &());
    let (on_roster, only_listed) = class.people.split_at(students.len());
    let of_lab = |lab: &LabColumn| {
        let own = lab.marks.as_ref()?;
        let marks =
            HashMap::from_iter(own.of(on_roster).into_iter().chain(own.of_strangers(only_listed)));
        let (name, points_possible) = (lab.name.clone(), own.points_possible);
        Some(LabMarks { name, columns: lab.choices.columns(replace), points_possible, marks })
    };
    Ok(fill_labs(book, &class, &Vec::from_iter(chosen().filter_map(of_lab)))?)
}

pub(crate) fn download(call: &Call) -> Result<Reply> {
    let book = stored_book(&call.app)?.ok_or_else(|| {
        refusal!(NOT_FOUND, "there is no gradebook to fill in; upload a fresh export first")
    })?;
    let labs = call.app.store.read(|db| columns(&call.app, db))?;
    Ok(Reply::download(
        "gradebook.csv",
        fill(&call.app, &book, &labs, call.text("replace") == Some("true"))?.csv,
    ))
}
