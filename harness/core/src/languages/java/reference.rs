//! A game's Java classes in brief, read from the SDK's own comments.

use tank_games::{Game, Rules};

use crate::languages::Reference;

/// What starts the comment of a member that only those rules give anything to tell.
const OF_BEACONS: &str = "Under the beacons rules, ";

fn source_of(class: &str) -> &'static str {
    let path = format!("tankharness/{class}.java");
    tank_sdk::JAVA_FILES.iter().find(|own| own.0 == path).map_or("", |own| own.1)
}

/// The bot's own class comes first.
fn classes(game: Game, has_map: bool) -> &'static [&'static str] {
    let of_tanks = &["Tank", "Arena", "Target", "Point", "Pose", "Color", "Cell", "Walls"];
    match game {
        Game::Tank => &of_tanks[..of_tanks.len() - if has_map { 0 } else { 2 }],
        Game::Snark => &["SnarkHunter", "Hint"],
        Game::Atlas => &["AtlasPlayer", "Status"],
    }
}

pub(super) fn of(game: Game, rules: &Rules) -> Vec<Reference> {
    let tank = &rules.tank;
    let has_map = tank.has_map() || tank.hit_score > 0 || tank.reload_ticks > 0;
    let classes = classes(game, has_map).iter().enumerate();
    let all = classes.flat_map(|(index, class)| members(class, index == 0));
    all.filter(|own| has_map || !own.text.starts_with(OF_BEACONS)).collect()
}

/// Of every public member of the SDK.
pub(super) fn names() -> impl Iterator<Item = String> {
    let classes = Game::ALL.into_iter().flat_map(|game| classes(game, true));
    classes.flat_map(|class| members(class, true)).map(|own| own.name).filter(|name| name.len() > 1)
}

fn members(class: &str, is_inherited: bool) -> Vec<Reference> {
    let (mut all, mut comment) = (Vec::new(), String::new());
    for line in source_of(class).lines().map(str::trim) {
        if let Some(words) = line.strip_prefix("/**").or(line.strip_prefix('*')) {
            comment = format!("{comment} {}", words.trim_end_matches(['*', '/']).trim());
            continue;
        }
        let text = plain(std::mem::take(&mut comment).trim());
        let is_constant = line.starts_with(char::is_uppercase)
            && line
                .split(['(', ','])
                .next()
                .is_some_and(|name| !name.contains(|c: char| c.is_lowercase() || c == ' '));
        let head = line
            .strip_prefix("public ")
            .filter(|head| !head.contains("class ") && !head.starts_with("enum "));
        let Some(head) =
            head.or(is_constant.then_some(line)).filter(|_| !line.contains("toString"))
        else {
            continue;
        };
        let (before, rest) = head.split_at(
            head.find(['(', '=', ';', ','])
                .filter(|&at| !head[..at].contains('<') || head[..at].contains('>'))
                .or(head.find('('))
                .unwrap_or(head.len()),
        );
        let name = before.split_whitespace().last().unwrap_or_default();
        let parameters = match rest.as_bytes().first() {
            Some(b'(') if !is_constant => {
                rest.split_inclusive(')').next().unwrap_or_default().into()
            }
            Some(b'=') if !rest.contains('(') => format!(" {}", rest.trim_end_matches(';')),
            _ => String::new(),
        };
        let is_own = is_inherited || name == class;
        let is_method = !is_own && !is_constant && !before.starts_with("static");
        all.push(Reference {
            name: if is_own { name.into() } else { format!("{class}.{name}") },
            parameters,
            text,
            is_method,
        });
    }
    all
}

/// Without Javadoc's marks.
fn plain(comment: &str) -> String {
    comment.replace("{@code ", "").replace("{@link ", "").replace('}', "").replace('#', ".")
}
