//! Teams files as people type them.

use super::*;

/// Of the sample worksheet's students, 1001 and 1003 pass, 1002 is late and fails, and 1004 sends nothing.
fn graded(teams: impl AsRef<[u8]>) -> Graded {
    let scratch = small_class();
    scratch.write("teams", teams);
    scratch.write("export.csv", fixture("moodle.csv"));
    let ran = scratch.run(&format!(
        "grade moodle {QUICK} --gradebook export.csv --teams teams --csv upload.csv --replace"
    ));
    Graded { scratch, ran }
}

/// 1001, 1002 and 1004 are one team.
const RED: [&str; 5] = ["12.5", "12.5", "12.5", "12.5", "0"];

#[test]
fn ordinary_layouts_credit_every_member() {
    for teams in [
        "Team,Member 1,Member 2,Member 3 (optional)\nred,Student 001,Étudiante 002,Student 004\nblue,Student 003,N/A,-",
        "Team,Name,Partner,Second partner's name\nred,Student 001,Étudiante 002,Student 004",
        "Team,Name,ID,Name,ID,Name,ID\nred,Student 001,1001,Étudiante 002,1002,Student 004,1004",
        "Team,Name 1,Name 2,Name 3,ID 1,ID 2,ID 3\nred,Student 001,Étudiante 002,,1001,,1004",
        "Team,Name,ID\nred,Student 001,1001\n,Étudiante 002,1002\n,Student 004,1004\nblue,Student 003,1003",
        "Team,Name,ID\nred,Student 001,1001\nred,Étudiante 002,\nred,,１００４",
        "Team,Name,Student number\nred,Student 001,900001\nred,Étudiante 002,900002\nred,Student 004,900004",
        "Team,Members\nred,\"Student 001, Étudiante 002, Student 004\"",
        "Team,Members\nred,\"001, Student, 002, Étudiante, 004, Student\"",
        "Team,Members\nred,\"Student 001 & Etudiante 002 and Student 004\"",
        "Team,Members\nred,\"001, Student; Étudiante 002 <s002@example.org>\nStudent 004 (1004)\"",
        "Team,Emails\nred,S001@example.org s002@example.org s004@example.org",
        "Team,Student name\nred,Student 001\nRed,Étudiante 002\nred,Student 004\nTotal,3",
        "Group number,E-mail address\n1,s001@example.org\n1,s002@example.org\n1,s004@example.org",
        "group_name,username\nred,s001\nred,s002\nred,s004",
        "Group,Last,First\nred,001,Student\nred,002,Étudiante\nred,004,Student",
        "Group,Surname,Name\nred,001,Student\nred,002,Étudiante\nred,004,Student",
        "Team,Member,Team leader\nred,1001,x\nred,1002,no\nred,1004,\nblue,1003,x",
        "Name,Team\n1001,red\n1002,\"\"\"\"\n1004,ditto\n1003,none\n1005,none",
        "Team name,Your name,Who is in your team?,Member 3 (must be in your section)\nred,1001,1002,1004",
        "Team,Members\nred,Student 001 (1001) Étudiante 002 (1002) Student 004 <s004@example.org>",
        "Timestamp,Email Address,Team name,Team members\n1,s001@example.org,red,1002\n2,s004@example.org,red,1001",
        "Name,Partners\n1001,1002 1004\nStudent 004,Student 001\n1003,no partner\n1005,no partner",
        "Team #,NetID\n1,s001\n1,s002\n1,s004",
        "Team,Participant ID\nred,1001\n,1002\n,1004",
        "Group,First name,Last name\nred,Student,001\nred,Étudiante,002\nred,Student,004",
        "Timestamp,Email Address,What is your team's name?,Team member 1,Team member 2\n3/2/2026 9:00:00,s004@example.org,red,Student 001,Étudiante 002",
        "ID,Start time,Completion time,Email,Name,Team name,Teammates\n1003,1,2,s004@example.org,Student 004,red,1001 1002",
        "Name,Partner 1,Partner 2\nStudent 001,Étudiante 002,Student 004\nStudent 004,Student 001,Étudiante 002",
    ] {
        println!("{teams}");
        graded(teams).fills(&RED);
    }
}

#[test]
fn a_cell_that_could_be_a_member_is_never_dropped_in_silence() {
    for (teams, cause) in [
        (
            "Team,Member,Buddy\nred,1001,Étudiante 002",
            "line 2: Étudiante 002 is a student, but the column \"Buddy\"",
        ),
        (
            "Team,Member,,Notes\nred,1001,1002,",
            "line 2: 1002 is a student, but the column number 3",
        ),
        ("Team,Name,ID\nred,Student 001,1002", "line 2: Student 001, 1002 could be"),
        (
            "Team,Name,ID\nred,Student 001,1001\nred,Student 003,1030",
            "line 3: nobody has the id 1030",
        ),
        ("Team,Member\nred,1001\nred,1004\n,1002", "line 4: 1002 has no team"),
        ("Team,Member\nred,1001\n\n,1002", "line 4: 1002 has no team"),
        ("Team,Member\nred,1001\nblue,s001@example.org", "in both red (line 2) and blue (line 3)"),
        (
            "Section,Team,Member\nA,1,1001\nA,1,1002\nB,1,1003\nB,1,1004",
            "\"Section\" is A on line 2, and B on line 5",
        ),
        (
            "Team number,Team name,Member\n1,red,1001\n2,red,1003",
            "\"Team number\" is 1 on line 2, and 2 on line 3",
        ),
        ("Team number,Team name,Member\n1,TBD,1001\n1,TBD,1003", "line 2: TBD is no team's name"),
        (
            "Team,Member 1,Member 2\nred,1001,1002\nRed,1003,1004",
            "lines 2 and 3 each list a whole team",
        ),
        ("Team,Member,,Team,Member\nred,1001,,blue,1003", "two columns are the team's"),
        ("Team 1 members,Team 2 members\n1001,1003\n1002,1004", "no header"),
        (
            "red,Student 004\nTeam,Member\nred,1001",
            "line 1: Student 004 is a student, but stands above the header",
        ),
        ("Team,Member,Table\nred,1001,Student 004", "the column \"Table\" is not read"),
        ("Team,ID\nred,1.23E+17", "shortened the id"),
        ("Team 1,Student 001\nTeam 1,Student 004", "no header"),
    ] {
        graded(teams).refuses(cause);
    }
    let ran = graded("Team,Member,Motto\nred,1001,Go\nred,Studnet 004,\n")
        .fills(&["12.5", "2.5", "12.5", "", "0"]);
    ran.says("lacks 1 member of the teams file, who get no grade: Studnet 004 (line 3)")
        .says("not read: the column \"Motto\"");
}

#[test]
fn only_finds_a_members_team_and_routine_notes_are_one_line() {
    let graded = graded("team,member\nred,1001\nred,1002\nred,1004\n");
    for member in ["1002", "'Student 004'", "s001@example.org", "'Student 001_1001'"] {
        let only = format!(
            "grade moodle {QUICK} --gradebook export.csv --teams teams --json --only {member}"
        );
        assert_eq!(column(&graded.scratch.run(&only), "name"), ["red"]);
    }
    let absent =
        graded.scratch.run(&format!("grade moodle {QUICK} --teams teams --json --only 1004"));
    assert_eq!(column(&absent, "name"), ["red"]);
    let ran = graded.fills(&RED).says("3 entries in no team, so entered alone: Student 003_1003, ");
    assert_eq!(ran.stdout.matches("in no team").count(), 1);
}

#[test]
fn without_a_worksheet_a_groups_number_is_no_members() {
    let scratch = Scratch::new();
    scratch.write("groups/Red_5_assignsubmission_file/bot.wasm", worth(20));
    scratch.write("groups/Other_71_assignsubmission_file/bot.wasm", worth(100));
    scratch.write("teams.csv", "team,member\nRed,71\n");
    let ran = scratch.run(&format!("grade groups {QUICK} --teams teams.csv --json")).exits(0);
    assert_eq!(
        [column(&ran, "name"), column(&ran, "points")],
        [["Other_71", "Red"], ["100.0", "20.0"]]
    );
}

#[test]
fn a_file_whose_name_fits_a_team_and_a_student_outside_it_is_refused() {
    let scratch = Graded::folder(&[("1002.wasm", worth(100))], &fixture("moodle.csv"));
    scratch.write("teams.csv", "team,member\n1002,1001\n");
    Graded::run(scratch, "--teams teams.csv").refuses("the team 1002 or the student Étudiante 002");
}

/// Each sheet is given as CSV.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut files, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (number, csv) in (1..).zip(sheets) {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
        let mut rows = String::new();
        for (row, record) in (2..).zip(reader.records().map(Result::unwrap)) {
            let cell = |(column, text): (char, &str)| match text.parse::<f64>() {
                Ok(number) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
                _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
            rows += &format!(
                r#"<row r="{row}">{}</row>"#,
                String::from_iter(('A'..).zip(&record).map(cell))
            );
        }
        files.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        listed += &format!(r#"<sheet name="Sheet{number}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{OFFICE}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
    }
    let top = format!(
        r#"<Relationship Id="r1" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    files.push(("_rels/.rels".into(), format!("<Relationships>{top}</Relationships>")));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>"#),
    ));
    files.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    zip(&Vec::from_iter(files.into_iter().map(|(name, text)| (name, text.into_bytes()))))
}

#[test]
fn a_workbook_is_read_as_its_csv_would_be() {
    let teams = "Team,Name,ID\nred,\"001, Student\",1001\n,Étudiante 002,1002\n,Student 004,1004";
    let book = graded(workbook(&["Notes", teams, ""]));
    let export = book.scratch.read("export.csv");
    book.scratch.write("export.xlsx", workbook(&[&export]));
    let ran = book
        .scratch
        .run(&format!("grade moodle {QUICK} --gradebook export.xlsx --teams teams --replace"));
    std::fs::rename(book.scratch.path("export-filled.csv"), book.scratch.path("upload.csv"))
        .unwrap();
    Graded { ran, ..book }.fills(&RED).says("not read: the sheet \"Sheet1\"");
    graded(workbook(&[teams, teams])).refuses("\"Sheet1\" and \"Sheet2\"");
    graded(zip(&[("bot.wasm", vec![1])])).refuses("no .xlsx workbook");
}

#[test]
fn a_sheet_past_a_limit_refuses() {
    let rows = |count: usize| "team,member\n".repeat(count - 1) + "red,1001\n";
    graded(rows(50_000)).ran.exits(0);
    graded(rows(50_001)).refuses("over 50,000 rows");
    graded(format!("team,member\nred{}", ",".repeat(7 << 20))).refuses("over 16,384 columns");
    graded(vec![b'\n'; (8 << 20) + 1]).refuses("over 8 MiB");
    graded(zip(&[("xl/sharedStrings.xml", vec![b' '; (64 << 20) + 1])])).refuses("over 64 MiB");
}
