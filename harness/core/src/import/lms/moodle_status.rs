//! What the Status column of Moodle's worksheet says.
//!
//! The words are English, and then German, French, Spanish, Italian, Portuguese and Dutch.

use super::gradebook::Student;
use crate::import::people::spelling;

const DRAFT: [&str; 7] =
    ["draft", "entwurf", "brouillon", "borrador", "bozza", "rascunho", "concept"];
const REOPENED: [&str; 9] = [
    "reopened",
    "erneut",
    "rouvert",
    "réouvert",
    "reabierto",
    "re-abierto",
    "riapert",
    "reaberto",
    "heropend",
];
/// They differ between the versions of one language, too.
const LATE: [&str; 11] = [
    "late",
    "spät",
    "später",
    "verspätet",
    "retard",
    "después",
    "tarde",
    "ritardo",
    "atrasado",
    "atraso",
    "laat",
];

/// A status has parts, such as `Submitted for grading - 2 days late - Graded`. `None` if the
/// worksheet has no column that is known to hold it.
pub(super) fn read(status: Option<&str>, student: &mut Student) {
    let Some(status) = status.map(spelling) else {
        student.unread_status = Some("no column that it knows as Status".into());
        return;
    };
    let starts_with = |words: &[&str]| words.iter().any(|word| status.starts_with(word));
    (student.is_draft, student.is_reopened) = (starts_with(&DRAFT), starts_with(&REOPENED));
    let says_late = |part: &str| part.split(' ').any(|word| LATE.contains(&word));
    // The time after the deadline of an attempt that was not used says nothing of the work.
    student.late = !student.is_reopened && says_late(&status);
    // A number is part of a length of time, unless it is in a date, as that of an extension.
    let is_year = |number: &str| number.chars().count() == 4;
    let is_length = |part: &str| {
        part.contains(char::is_numeric) && !part.split(|c: char| !c.is_numeric()).any(is_year)
    };
    let unread = status.split(" - ").find(|part| is_length(part) && !says_late(part));
    student.unread_status = unread.filter(|_| !student.is_reopened).map(|part| format!("{part:?}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lateness_is_read_or_known_to_be_unread() {
        for (status, is_late) in [
            ("Submitted for grading -  - ", Some(false)),
            ("Submitted for grading - 20 secs late - Graded", Some(true)),
            ("Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät", Some(true)),
            ("Remis pour évaluation - En retard de 2 jours 3 heures", Some(true)),
            ("Enviado para calificar - 2 días 3 horas después", Some(true)),
            (
                "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Donnerstag, 24. Dezember 2026, 23:59",
                Some(false),
            ),
            ("Reopened - 10 days late", Some(false)),
            ("Inlämnad för betygssättning - 2 dagar sent", None),
        ] {
            let mut student = Student::default();
            read(Some(status), &mut student);
            assert_eq!(
                student.unread_status.is_none().then_some(student.late),
                is_late,
                "{status}"
            );
        }
    }
}
