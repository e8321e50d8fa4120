//! Seeded terms full of namesakes and of team names that look alike. After any sequence of roster
//! files, new labs, moves, renames, hand-ins and overrides, each person has the points that a model gives.

use std::collections::BTreeMap;

use tank_games::{Rng, Seed, Stream};

use super::*;

const TERMS: u64 = 10;
const STEPS: u32 = 60;
const MAX_LABS: usize = 3;
const STEPS_BETWEEN_GRADINGS: u32 = 12;
const STUDENTS: [(u32, &str); 8] = [
    (1001, "Student A"),
    (2001, "Student A"),
    (3001, "Student A"),
    (1002, "Student B"),
    (2002, "Student B"),
    (1003, "Étudiante C"),
    (2003, "Étudiante C"),
    (1, "Étudiante C"),
];
const TEAM_NAMES: [&str; 10] = [
    "Team 1",
    "Team_1",
    "1",
    "1001",
    "win",
    "win.zip",
    "a/b",
    "a?b",
    "Student A",
    "bot_1002_5001_x",
];

#[derive(Clone, Default)]
struct Team {
    /// `None` for a label that the server made up, or once the team is gone.
    name: Option<String>,
    /// What its latest version earns.
    points: Option<u32>,
}

struct Member {
    team: usize,
    number: i64,
    token: String,
}

/// A lab that the term is not looking at.
#[derive(Default)]
struct Other {
    teams: Vec<Team>,
    /// By student id.
    places: BTreeMap<u32, usize>,
}

struct Term {
    lab: Lab,
    /// In the order in which they were made. The one at `at` is in `teams` and `members` instead.
    labs: Vec<Other>,
    at: usize,
    /// The lab in which somebody was last moved.
    last_moved: usize,
    rng: Rng,
    teams: Vec<Team>,
    /// By student id.
    members: BTreeMap<u32, Member>,
    /// What was done, for the message of a failure.
    history: Vec<String>,
}

impl Term {
    fn any<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len() as u64) as usize]
    }

    fn any_member(&mut self) -> u32 {
        self.any(&Vec::from_iter(self.members.keys().copied()))
    }

    fn ids_in(&self, team: usize) -> Vec<u32> {
        self.members.iter().filter(|(_, member)| member.team == team).map(|(id, _)| *id).collect()
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.teams.iter().position(|team| team.name.as_deref() == Some(name))
    }

    fn new_team(&mut self, name: &str) -> usize {
        let name = self.named(name).is_none().then(|| name.into());
        self.teams.push(Team { name, points: None });
        self.teams.len() - 1
    }

    fn team_called(&mut self, name: &str) -> usize {
        self.named(name).unwrap_or_else(|| self.new_team(name))
    }

    fn forget_unused_teams(&mut self) {
        for team in 0..self.teams.len() {
            if self.ids_in(team).is_empty() && self.teams[team].points.is_none() {
                self.teams[team].name = None;
            }
        }
    }

    fn go_to(&mut self, lab: usize) {
        let places = self.members.iter().map(|(id, member)| (*id, member.team)).collect();
        self.labs[self.at] = Other { teams: std::mem::take(&mut self.teams), places };
        let Other { teams, places } = std::mem::take(&mut self.labs[lab]);
        places.into_iter().for_each(|(id, team)| self.members.get_mut(&id).unwrap().team = team);
        (self.teams, self.at) = (teams, lab);
        self.lab.go_to(&format!("lab-{}", lab + 1));
        self.history.push(format!("go to lab {}", lab + 1));
    }

    /// A new lab has the teams of the one in which somebody was last moved, without their work.
    fn change_lab(&mut self) {
        let lab = self.rng.below(MAX_LABS.min(self.labs.len() + 1) as u64) as usize;
        if lab == self.labs.len() {
            self.go_to(self.last_moved);
            self.lab.add_lab(&format!("lab-{}", lab + 1), GRADED);
            let copy = |(at, team): (usize, &Team)| Team {
                name: team.name.clone().filter(|_| !self.ids_in(at).is_empty()),
                points: None,
            };
            let teams = self.teams.iter().enumerate().map(copy).collect();
            self.labs.push(Other {
                teams,
                places: self.members.iter().map(|(id, own)| (*id, own.team)).collect(),
            });
        }
        self.go_to(lab);
    }

    /// In the other labs, they join a team only if it has the same name and people, and no work.
    fn enrol(&mut self, id: u32, member: Member, listed: Option<&str>) {
        for lab in (0..self.labs.len()).filter(|&lab| lab != self.at) {
            let Other { teams, places } = &mut self.labs[lab];
            let named = |teams: &[Team], name: &str| {
                teams.iter().position(|team| team.name.as_deref() == Some(name))
            };
            let held = listed.and_then(|name| named(teams, name));
            let fits = |&team: &usize| {
                teams[team].points.is_none()
                    && places
                        .iter()
                        .all(|(other, own)| *own != team || self.members[other].team == member.team)
            };
            let team = held.filter(fits).unwrap_or_else(|| {
                let name = listed.filter(|_| held.is_none()).map_or(id.to_string(), String::from);
                teams.push(Team {
                    name: named(teams, &name).is_none().then_some(name),
                    points: None,
                });
                teams.len() - 1
            });
            places.insert(id, team);
        }
        self.members.insert(id, member);
    }

    /// Gives the new members, in the order of the file.
    fn send_roster(&mut self, file: String) -> std::vec::IntoIter<(i64, String)> {
        self.history.push(file.clone());
        let added = self.lab.api(&self.lab.token, "POST /roster", file).is(200).json();
        let link =
            |link: &Value| (link["id"].as_i64().unwrap(), link["token"].as_str().unwrap().into());
        Vec::from_iter(added["members"].as_array().unwrap().iter().map(link)).into_iter()
    }

    fn some_students(&mut self) -> Vec<(u32, &'static str)> {
        let mut students = Vec::from_iter((0..3).map(|_| self.any(&STUDENTS)));
        students.sort();
        students.dedup();
        students
    }

    fn load_gradebook(&mut self) {
        let students = self.some_students();
        let mut added = self.send_roster(gradebook(&students));
        for (id, _) in students {
            if !self.members.contains_key(&id) {
                let ((number, token), team) =
                    (added.next().unwrap(), self.new_team(&id.to_string()));
                self.enrol(id, Member { team, number, token }, None);
            }
        }
        assert_eq!(added.next(), None);
    }

    /// A file moves nobody into or out of a team that has work.
    fn load_teams_file(&mut self) {
        let (name, students) = (self.any(&TEAM_NAMES), self.some_students());
        let rows = students.iter().map(|(id, student)| format!("{name},{student},{id}\n"));
        let mut added = self.send_roster(format!("team,name,id\n{}", String::from_iter(rows)));
        // A team 1001 is not the student 1001 who works alone, unless it lists them.
        if let Some(team) = self.named(name)
            && let [only] = self.ids_in(team)[..]
            && only.to_string() == name
            && students.iter().all(|(id, _)| *id != only)
        {
            self.teams[team].name = None;
        }
        let listed = self.team_called(name);
        let is_open = self.teams[listed].points.is_none();
        for (id, _) in students {
            if let Some(member) = self.members.get_mut(&id) {
                if is_open && self.teams[member.team].points.is_none() && member.team != listed {
                    (member.team, self.last_moved) = (listed, self.at);
                }
                self.forget_teams_other_than(listed);
            } else {
                let team = if is_open { listed } else { self.new_team(&id.to_string()) };
                let (number, token) = added.next().unwrap();
                self.enrol(id, Member { team, number, token }, is_open.then_some(name));
            }
        }
        assert_eq!(added.next(), None);
    }

    fn forget_teams_other_than(&mut self, kept: usize) {
        let name = self.teams[kept].name.clone();
        self.forget_unused_teams();
        self.teams[kept].name = name;
    }

    /// One who is alone takes their work along, unless the other team has its own.
    fn move_member(&mut self) {
        let (id, leaves_work) = (self.any_member(), self.rng.chance(20.0));
        let name = if self.rng.chance(20.0) { "" } else { self.any(&TEAM_NAMES) };
        self.history.push(format!("move {id} to {name:?}, leaving work: {leaves_work}"));
        let Member { team: from, number, .. } = self.members[&id];
        let body = json!({ "team": name, "leave_work": leaves_work });
        let answer = self.lab.teach(&format!("PUT /members/{number}"), body);
        let is_alone = self.ids_in(from) == [id];
        let to = match name {
            "" if is_alone => from,
            "" => self.new_team(&id.to_string()),
            name => self.team_called(name),
        };
        if is_alone && to != from && !leaves_work && self.teams[from].points.is_some() {
            if self.teams[to].points.is_some() {
                return drop(answer.is(409));
            }
            self.teams[to].points = self.teams[from].points.take();
        }
        answer.is(200);
        self.members.get_mut(&id).unwrap().team = to;
        self.last_moved = if to == from { self.last_moved } else { self.at };
    }

    fn rename_team(&mut self) {
        let (id, name) = (self.any_member(), self.any(&TEAM_NAMES));
        self.history.push(format!("rename the team of {id} to {name}"));
        let Member { team, number, .. } = self.members[&id];
        let teams = self.lab.teach("GET /teams", json!({})).json()["teams"].take();
        let mut members =
            teams.as_array().unwrap().iter().flat_map(|team| team["members"].as_array().unwrap());
        let own = members.find(|member| member["id"] == number).unwrap();
        let answer =
            self.lab.teach(&format!("PUT /teams/{}", own["team"]), json!({ "name": name }));
        if self.named(name).is_some_and(|other| other != team) {
            return drop(answer.is(409));
        }
        answer.is(200);
        self.teams[team].name = Some(name.into());
    }

    fn hand_in(&mut self) {
        let (id, (bot, points)) =
            (self.any_member(), self.any(&[("tracker", 100), ("sitter", 20)]));
        self.history.push(format!("{id} hands in {bot}"));
        let answer = self.lab.hand_in(&self.members[&id].token, tank(bot, "own"));
        assert!(answer.status < 300, "{}", answer.text());
        self.teams[self.members[&id].team].points = Some(points);
    }

    /// A student's override goes before their team's, and that goes before the team's work.
    fn grade(&mut self) {
        let (of_team, of_student) = (self.any_member(), self.any(&STUDENTS).0);
        let team = self.members[&of_team].team;
        // Two rows for one student who works alone would be refused.
        let name = self.teams[team].name.as_ref().filter(|_| self.ids_in(team) != [of_student]);
        let row = name.map_or(String::new(), |name| format!("{name},,71,appeal\n"));
        let sheet = format!("team,student,points,reason\n{row},{of_student},33,appeal\n");
        self.lab.set_sheet("gradebook", &gradebook(&STUDENTS));
        self.lab.set_sheet("overrides", &sheet);
        self.history.push(sheet);
        let expected = STUDENTS.map(|(id, _)| {
            let points = match self.members.get(&id) {
                _ if id == of_student => Some(33),
                Some(member) if member.team == team && name.is_some() => Some(71),
                Some(member) => self.teams[member.team].points,
                None => None,
            };
            points.map_or(String::new(), |points| points.to_string())
        });
        assert_eq!(self.lab.cells(&gradebook(&STUDENTS)), expected);
        self.lab.set_sheet("overrides", "");
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        println!("{}\n", self.history.join("\n"));
    }
}

#[test]
fn each_person_ends_with_the_points_of_the_model() {
    for number in 0..TERMS {
        let (lab, rng) = (Lab::start(GRADED), Seed::new("terms").series(number).rng(Stream::Setup));
        let mut term = Term {
            lab,
            labs: vec![Other::default()],
            at: 0,
            last_moved: 0,
            rng,
            teams: vec![],
            members: BTreeMap::new(),
            history: vec![],
        };
        term.load_teams_file();
        for step in 1..=STEPS {
            match term.rng.below(14) {
                0 => term.load_gradebook(),
                1..=3 => term.load_teams_file(),
                4..=7 => term.move_member(),
                8..=9 => term.rename_team(),
                10..=11 => term.change_lab(),
                _ => term.hand_in(),
            }
            term.forget_unused_teams();
            if step % STEPS_BETWEEN_GRADINGS == 0 {
                term.hand_in();
                term.grade();
            }
        }
    }
}
