//! Seeded, awkward classes in each system's layout: every cell that is filled holds that student's points.

use tank_games::{Rng, Seed, Stream};

use super::*;

const CLASSES: u64 = 8;
const STUDENTS: usize = 24;
const POINTS: [u32; 3] = [0, 20, 100];
/// So few that there are namesakes.
const GIVEN: [&str; 4] = ["Student", "Étudiante", "学生", "Pupil-Two"];
const FAMILY: [&str; 5] = ["001", "O'Two", "van Three", "4", "Five"];
/// Each with its folder's name.
const GROUPS: [(&str, &str); 9] = [
    ("Search & Destroy", "Search amp; Destroy"),
    ("Group 1.2", "Group 1.2"),
    ("Group 12", "Group 12"),
    ("team_7", "team 7"),
    ("Submitted", "Submitted"),
    ("100", "100"),
    ("Student 001", "Student 001"),
    ("it's: A/B", "its AB"),
    ("red, Red", "red, Red"),
];

struct Student {
    /// From a small range, which groups' and attachments' ids share.
    id: u32,
    given: &'static str,
    family: &'static str,
    /// One who left has files in the download, and no row.
    has_left: bool,
    points: Option<u32>,
    /// The files could be someone else's, so the cell may stay empty.
    is_unclear: bool,
    /// Two of their bots could count and earn different points, so the cell must stay empty.
    is_undecided: bool,
}

struct Class {
    rng: Rng,
    students: Vec<Student>,
    files: class::Files,
    teams: Option<String>,
}

impl Class {
    fn new(seed: &Seed) -> Self {
        let mut class =
            Class { rng: seed.rng(Stream::Setup), students: vec![], files: vec![], teams: None };
        let mut ids = Vec::from_iter((100..112).chain(2020..2028).chain(5000..5020));
        for number in 0..STUDENTS {
            let id = ids.swap_remove(class.below(ids.len()));
            let (given, family) = (class.any(&GIVEN), class.any(&FAMILY));
            let has_left = number > 0 && class.rng.chance(10.0);
            class.students.push(Student {
                id,
                given,
                family,
                has_left,
                points: None,
                is_unclear: false,
                is_undecided: false,
            });
        }
        class
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn any<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// What a student uploads, oldest first. Only the last is sure to be a bot.
    fn uploads(&mut self, student: usize) -> Vec<u32> {
        let earlier = Vec::from_iter((0..self.below(2)).map(|_| self.any(&POINTS)));
        let last = if earlier.is_empty() { self.any(&POINTS) } else { self.any(&POINTS[1..]) };
        self.students[student].points = self.rng.chance(85.0).then_some(last);
        self.students[student].points.map_or(Vec::new(), |last| [earlier, vec![last]].concat())
    }

    fn sheet(&self, header: &str, row: impl Fn(usize, &Student) -> String) -> String {
        let rows = self.students.iter().enumerate().filter(|(_, student)| !student.has_left);
        format!(
            "{header}\n{}",
            String::from_iter(rows.map(|(at, student)| row(at, student) + "\n"))
        )
    }

    fn name(&self, student: usize) -> String {
        format!("{} {}", self.students[student].given, self.students[student].family)
    }

    fn canvas(&mut self) -> String {
        for at in 0..STUDENTS {
            // Nothing can tell the file of one who has left from a group's, if its numbers fit that too.
            let files = ["bot", "20261234_bot", "5003_bot", "LATE_101_5002_bot"];
            let file = self.any(if self.students[at].has_left { &files[..2] } else { &files });
            let mut on_time = None;
            for (again, points) in ["", "-1"].into_iter().zip(self.uploads(at)) {
                let Student { id, given, family, .. } = self.students[at];
                let name = String::from_iter(
                    format!("{family}{given}")
                        .to_lowercase()
                        .chars()
                        .filter(|c| c.is_alphanumeric()),
                );
                let (late, attachment) = (self.any(&["", "", "_LATE"]), 5000 + self.files.len());
                self.files.push((
                    format!("{name}{late}_{id}_{attachment}_{file}{again}.wasm"),
                    worth(points),
                ));
                on_time = (late.is_empty() && points > 0).then_some(points).or(on_time);
            }
            self.students[at].points = on_time.or(self.students[at].points);
        }
        self.sheet(
            "Student,ID,SIS Login ID,Section,Tank lab (12)\n    Points Possible,,,,100",
            |_, student| {
                format!("\"{}, {}\",{},s{2},A,", student.family, student.given, student.id)
            },
        )
    }

    fn worksheet(&self, group: impl Fn(usize) -> &'static str) -> String {
        let header = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified (submission)";
        self.sheet(header, |at, Student { id, .. }| {
            let (name, group) = (self.name(at), group(at));
            format!("Participant {id},{name},s{id}@example.org,Submitted,\"{group}\",,100,\"Monday, {} March 2026, 9:00 AM\"", at + 1)
        })
    }

    fn moodle(&mut self) -> String {
        for at in 0..STUDENTS {
            let folder = format!(
                "{}_{}_assignsubmission_file",
                self.name(at).replace('\'', ""),
                self.students[at].id
            );
            let uploads = self.uploads(at);
            self.students[at].is_undecided = uploads.contains(&20) && uploads.contains(&100);
            for (number, points) in (1..).zip(uploads) {
                self.files.push((format!("{folder}/bot-{number}.wasm"), worth(points)));
            }
        }
        self.worksheet(|_| "")
    }

    /// Teams of three, in which the last member who has a bot uploaded last.
    fn moodle_teams(&mut self) -> String {
        self.students.iter_mut().for_each(|student| student.has_left = false);
        let (sheet, mut teams) = (self.moodle(), "Team,Name,Email\n".to_owned());
        for first in (0..STUDENTS).step_by(3) {
            let own =
                || self.students[first..first + 3].iter().filter_map(|student| student.points);
            let points = own().rfind(|&points| points > 0).or(own().next());
            let last =
                self.students[first..first + 3].iter().rfind(|student| student.points > Some(0));
            let is_undecided = last.is_some_and(|student| student.is_undecided);
            for at in first..first + 3 {
                let team = if at == first {
                    format!("{}", self.students[(at + 4) % STUDENTS].id)
                } else {
                    String::new()
                };
                teams +=
                    &format!("{team},{},s{}@example.org\n", self.name(at), self.students[at].id);
                (self.students[at].points, self.students[at].is_undecided) = (points, is_undecided);
            }
        }
        self.teams = Some(teams);
        sheet
    }

    fn moodle_groups(&mut self) -> String {
        let group_of = Vec::from_iter((0..STUDENTS).map(|_| self.below(GROUPS.len())));
        for (group, (_, folder)) in GROUPS.into_iter().enumerate() {
            let (namesake, points) = (self.below(STUDENTS), self.any(&POINTS));
            let (id, is_handed_in) = (self.students[namesake].id, self.rng.chance(85.0));
            let is_unclear = self.name(namesake) == folder;
            self.files.extend(
                is_handed_in.then(|| {
                    (format!("{folder}_{id}_assignsubmission_file/bot.wasm"), worth(points))
                }),
            );
            for (student, _) in
                self.students.iter_mut().zip(&group_of).filter(|(_, own)| **own == group)
            {
                (student.points, student.is_unclear) = (is_handed_in.then_some(points), is_unclear);
            }
        }
        self.worksheet(|at| GROUPS[group_of[at]].0)
    }

    fn blackboard(&mut self) -> String {
        // One username ends in another.
        let login = |at: usize| format!("{}s{}", ["", "j_"][at % 2], at / 2);
        for at in 0..STUDENTS {
            for (day, points) in (10..).zip(self.uploads(at)) {
                let file = self.any(&["a.wasm", "z.wasm", "1001_5001_bot.wasm"]);
                self.files.push((
                    format!("Lab_1_{}_attempt_2026-03-{day}-09-00-00_{file}", login(at)),
                    worth(points),
                ));
            }
        }
        self.sheet(
            "Last Name,First Name,Username,Tank lab [Total Pts: 100 Score] |1",
            |at, student| format!("{},{},{},", student.family, student.given, login(at)),
        )
    }

    fn brightspace(&mut self) -> String {
        for at in 0..STUDENTS {
            let (name, id) = (self.name(at), self.students[at].id);
            let has_namesake = (0..STUDENTS).any(|other| other != at && self.name(other) == name);
            // The download has only the name, so the export must list its namesakes.
            (self.students[at].is_unclear, self.students[at].has_left) = (has_namesake, false);
            for (time, points) in ["959 AM", "1200 PM"].into_iter().zip(self.uploads(at)) {
                self.files.push((
                    format!("{id}-55 - {name} - Mar 2, 2026 {time}/bot.wasm"),
                    worth(points),
                ));
            }
        }
        self.sheet("Username,Last Name,First Name,Tank lab Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator", |at, student| {
            format!("#s{at},{},{},,#", student.family, student.given)
        })
    }
}

fn check(layout: fn(&mut Class) -> String) {
    for number in 0..CLASSES {
        let mut class = Class::new(&Seed::new("classes").series(number));
        let sheet = layout(&mut class);
        let scratch = Graded::folder(&class.files, &sheet);
        let teams = class.teams.as_ref().map(|teams| scratch.write("teams.csv", teams));
        let graded = Graded::run(scratch, teams.map_or("", |_| "--teams teams.csv"));
        let cells = graded.cells();
        let students = Vec::from_iter(class.students.iter().filter(|student| !student.has_left));
        assert_eq!(cells.len(), students.len());
        for (cell, student) in cells.iter().zip(students) {
            let expected = student
                .points
                .filter(|_| !student.is_undecided)
                .map_or(String::new(), |points| points.to_string());
            let is_right = *cell == expected || (student.is_unclear && cell.is_empty());
            assert!(
                is_right,
                "class {number}: {} has {cell:?}, not {expected:?}\n{}{}",
                student.id, graded.ran.stdout, graded.ran.stderr
            );
        }
    }
}

#[test]
fn canvas() {
    check(Class::canvas);
}

#[test]
fn moodle() {
    check(Class::moodle);
}

#[test]
fn moodle_with_groups() {
    check(Class::moodle_groups);
}

#[test]
fn moodle_with_a_teams_file() {
    check(Class::moodle_teams);
}

#[test]
fn blackboard() {
    check(Class::blackboard);
}

#[test]
fn brightspace() {
    check(Class::brightspace);
}
