//! Words for the user that may point at a part of the request, which each front end names its own way.

use std::fmt;

use serde::Serialize;

/// A part of a request that the user can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    BotFolders,
    Column,
    Comments,
    ContestFile,
    ExtraColumn,
    Finals,
    FinalsMatches,
    Game,
    HidingPlace,
    MatchNumber,
    Matches,
    MatchesEach,
    NoQualify,
    Output,
    OverridesFile,
    Preset,
    Qualify,
    Seed,
    Shard,
    SubmissionFolder,
    TeamName,
    TeamsFile,
    WasmOnly,
    WatchedMatch,
}

impl Setting {
    fn in_words(self) -> &'static str {
        match self {
            Setting::BotFolders => "the folders to search",
            Setting::Column => "the column setting",
            Setting::Comments => "the comments setting",
            Setting::ContestFile => "the contest file",
            Setting::ExtraColumn => "the extra-credit column setting",
            Setting::Finals => "the number of finalists",
            Setting::FinalsMatches => "the finals' number of matches",
            Setting::Game => "the game setting",
            Setting::HidingPlace => "the hiding place",
            Setting::MatchNumber | Setting::WatchedMatch => "the match number",
            Setting::Matches => "the number of matches",
            Setting::MatchesEach => "the number of matches for each bot",
            Setting::NoQualify => "its opposite",
            Setting::Output => "the output",
            Setting::OverridesFile => "the overrides",
            Setting::Preset => "the preset",
            Setting::Qualify => "the qualifying setting",
            Setting::Seed => "the seed",
            Setting::Shard => "the shard",
            Setting::SubmissionFolder => "the destination",
            Setting::TeamName => "the team name",
            Setting::WasmOnly => "the setting for that",
            Setting::TeamsFile => "teams file",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting, Option<String>),
}

/// It may hold a user's text, so a front end escapes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Message(Vec<Part>);

/// Joins format strings and bracketed parts: `message!("give " [Output] " a new folder")`.
///
/// `[Seed = value]` is a setting with its value, and `[..other]` is another message.
macro_rules! message {
    (@part $text:literal) => { $crate::message::Message::from(format!($text)) };
    (@part [..$other:expr]) => { $crate::message::Message::from($other) };
    (@part [$setting:ident $(= $value:expr)?]) => {
        $crate::message::Message::naming(
            $crate::message::Setting::$setting,
            None$(.or(Some($value.to_string())))?,
        )
    };
    ($($part:tt)+) => {
        $crate::message::Message::from_iter([$($crate::message::message!(@part $part)),+])
    };
}
pub(crate) use message;

impl Message {
    pub(crate) fn naming(setting: Setting, value: Option<String>) -> Self {
        Message(vec![Part::Setting(setting, value)])
    }

    /// `name` is given each setting, and its value if the message has one.
    pub fn render(&self, name: impl Fn(Setting, Option<&str>) -> String) -> String {
        let words = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting, value) => name(*setting, value.as_deref()),
        };
        self.0.iter().map(words).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(|setting, value| match value {
            Some(value) => format!("{} {value}", setting.in_words()),
            None => setting.in_words().into(),
        }))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Message(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}

impl FromIterator<Message> for Message {
    fn from_iter<T: IntoIterator<Item = Message>>(messages: T) -> Self {
        Message(messages.into_iter().flat_map(|message| message.0).collect())
    }
}
