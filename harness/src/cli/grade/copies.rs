//! Flags on a terminal, and two bots side by side.

use std::path::PathBuf;

use anyhow::Result;
use tank_core::copies::{Finding, Line, Moment, ScriptRow, SideBySide};
use tank_core::grade::{self, ClassRequest, Flag};
use tank_core::text::{grouped, percent, printable, shell_word};
use tank_games::Game;

use super::Plan;
use crate::cli::flags::{path_word, shell_flag};
use crate::cli::output::{self, STRONG, styled};
use crate::cli::progress::Terminal;

/// Of a script's line. A longer one goes on in the next row.
const COLUMN_CHARS: usize = 52;

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Finding copies")]
pub(super) struct CopyArgs {
    /// Also look for copies of these bots of an earlier term: a folder or a .zip; may be repeated
    #[arg(long, value_name = "DIR", conflicts_with_all = ["only", "gradescope"])]
    pub earlier: Vec<PathBuf>,
    /// The course's own starter; what students keep of it counts for nothing
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    pub starter: Option<PathBuf>,
    /// Grade nobody, and show where two bots of a flag agree and differ
    #[arg(long, value_names = ["NAME", "NAME"], num_args = 2, allow_hyphen_values = true)]
    #[arg(action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["csv", "run", "only", "gradescope", "feedback", "comments"])]
    pub side_by_side: Vec<String>,
}

/// The lines of each flag.
pub(super) fn flags(plan: &Plan<'_>, game: Game, flags: &[Flag]) -> Vec<String> {
    let command = command(plan, game);
    let lines = |flag: &Flag| match flag {
        Flag::Rules { names, reason } => vec![format!("{reason}: {}", names.join(", "))],
        Flag::Copy(finding) => {
            let [a, b] = finding.side_by_side.each_ref().map(|name| shell_word(name));
            [&description(finding)[..], &[format!("  {command} {a} {b}")]].concat()
        }
    };
    flags.iter().flat_map(lines).collect()
}

fn description(
    Finding { names, reason, others, evidence, score, kind, .. }: &Finding,
) -> [String; 2] {
    let others = others.iter().filter(|_| *kind != tank_core::copies::Kind::Example);
    let names = Vec::from_iter(names.iter().chain(others).map(String::as_str)).join(", ");
    let score = score.map(|score| format!("; score {score:.2}")).unwrap_or_default();
    [format!("{reason}: {names}"), format!("  Rests on: {evidence}{score}.")]
}

/// All that says which bots there are, and how they play. It never has the seed.
fn command(plan: &Plan<'_>, game: Game) -> String {
    let (args, course) = (plan.args, &plan.args.course);
    let mut rules = args.rules.clone();
    rules.game = Some(game);
    let files = [
        ("teams", &course.teams),
        ("overrides", &course.overrides),
        ("gradebook", &course.gradebook),
        ("starter", &course.copies.starter),
    ];
    let files = files.into_iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?)));
    let files = files.chain(course.copies.earlier.iter().map(|path| ("earlier", path)));
    let files = files.map(|(flag, path)| format!(" {}", shell_flag(flag, &path.to_string_lossy())));
    let (subject, files) = (path_word(&args.subject), String::from_iter(files));
    format!("harness grade {subject}{}{files} --side-by-side", rules.as_flags())
}

pub(super) fn side_by_side(
    plan: &Plan<'_>,
    request: &ClassRequest<'_>,
    names: [&str; 2],
) -> Result<()> {
    let pair = grade::compare_entries(request, names, &Terminal::new())?;
    if plan.args.json { output::print_json(&pair) } else { output::print(page(&pair)) }
}

fn page(pair: &SideBySide) -> String {
    let mut lines = vec![styled(STRONG, &pair.names.join(" and "))];
    lines.extend(pair.flags.iter().flat_map(description).map(|line| printable(&line).into()));
    if pair.flags.is_empty() {
        lines.push("No flag concerns both.".into());
    }
    for aspect in pair.aspects.iter().filter(|aspect| aspect.situations > 0) {
        let share = percent(aspect.same as f64 / aspect.situations as f64);
        let [same, all] = [aspect.same, aspect.situations].map(|count| grouped(count as u64));
        lines.push(format!("The same {} in {same} of {all} situations ({share}).", aspect.aspect));
    }
    let tables =
        [("The rarest agreements", &pair.agreements), ("Some differences", &pair.differences)];
    for (title, moments) in tables.into_iter().filter(|(_, moments)| !moments.is_empty()) {
        lines.extend([format!("\n{}", styled(STRONG, title)), table(&pair.names, moments)]);
    }
    lines.push("\nOthers: how many more bots, examples included, do as the first does.".into());
    lines.extend(pair.key.map(Into::into));
    if !pair.scripts.is_empty() {
        lines.push(format!(
            "\n{}",
            styled(STRONG, "The scripts; = marks lines with the same tokens")
        ));
        let [a, b] = pair.names.each_ref().map(String::as_str);
        let rows = pair.scripts.iter().flat_map(script_rows);
        lines.push(output::table(&["Line", a, "", "Line", b], &[a, b], rows));
    }
    lines.join("\n")
}

fn table([a, b]: &[String; 2], moments: &[Moment]) -> String {
    let row = |Moment { situation, aspect, answers: [a, b], others }: &Moment| {
        vec![situation.clone(), aspect.to_string(), a.clone(), b.clone(), grouped(*others as u64)]
    };
    let titles = ["Situation", "What", a, b, "Others"];
    output::table(&titles, &titles[..4], moments.iter().map(row))
}

fn script_rows(ScriptRow { lines, same }: &ScriptRow) -> Vec<Vec<String>> {
    let cells = |Line { number, text }: &Line| {
        let text = Vec::from_iter(text.replace('\t', "    ").chars());
        let numbers = std::iter::once(number.to_string()).chain(std::iter::repeat(String::new()));
        Vec::from_iter(numbers.zip(text.chunks(COLUMN_CHARS).map(String::from_iter)))
    };
    let [left, right] = lines.each_ref().map(|line| line.as_ref().map_or(Vec::new(), cells));
    let row = |at: usize| {
        let [a, b] = [&left, &right].map(|side| side.get(at).cloned().unwrap_or_default());
        vec![a.0, a.1, if *same { "=" } else { "" }.into(), b.0, b.1]
    };
    (0..left.len().max(right.len())).map(row).collect()
}
