//! Why a file does not play.

use std::fmt::{self, Display};

use tank_arena::{LoadError, Problem};
use tank_games::{Game, Location};

use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The file's own doing, and the same on every machine.
    Refused(Problem),
    /// A sound bot, for other games than the one wanted.
    OtherGame { plays: Vec<Game>, wanted: Game },
    /// It may well be sound, but is past a limit or packed in a way that cannot be read. That is the
    /// same on every machine, and is never a score.
    Unopened(String),
    /// A failure of the host, which is never a score.
    NotGraded(String),
}

impl Rejection {
    pub(crate) fn refused(reason: impl Display) -> Self {
        Rejection::Refused(Problem { message: reason.to_string(), location: None })
    }

    pub(crate) fn not_graded(reason: impl Display) -> Self {
        Rejection::NotGraded(reason.to_string())
    }

    pub(crate) fn unreadable(reason: impl Display) -> Self {
        Rejection::NotGraded(format!("it cannot be read: {reason}"))
    }

    /// The same, with what to do about it.
    pub(crate) fn with_fix(mut self, fix: &str) -> Self {
        if let Rejection::Refused(Problem { message: reason, .. }) | Rejection::Unopened(reason) =
            &mut self
        {
            *reason += &format!("; {fix}");
        }
        self
    }

    /// Without saying what follows from it.
    pub(crate) fn cause(&self) -> String {
        match self {
            Rejection::Unopened(reason) | Rejection::NotGraded(reason) => reason.clone(),
            _ => self.to_string(),
        }
    }

    pub fn location(&self) -> Option<&Location> {
        if let Rejection::Refused(problem) = self { problem.location.as_ref() } else { None }
    }

    /// Whether the entry gets no points, not even 0.
    pub(crate) fn is_not_graded(&self) -> bool {
        matches!(self, Rejection::Unopened(_) | Rejection::NotGraded(_))
    }

    pub(crate) fn is_hosts(&self) -> bool {
        matches!(self, Rejection::NotGraded(_))
    }
}

/// `tank`, or `snark and atlas`.
pub fn list_games(games: &[Game]) -> String {
    Vec::from_iter(games.iter().map(|game| game.name())).join(" and ")
}

impl Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rejection::Refused(problem) => problem.fmt(f),
            Rejection::OtherGame { plays, wanted } => {
                write!(f, "it plays {}, not {wanted}", list_games(plays))
            }
            Rejection::Unopened(reason) | Rejection::NotGraded(reason) => {
                write!(f, "not graded: {reason}")
            }
        }
    }
}

impl std::error::Error for Rejection {}

impl From<LoadError> for Rejection {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Refused(problem) => Rejection::Refused(problem),
            LoadError::NotGraded(reason) => Rejection::NotGraded(reason),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        let kind = if rejection.is_hosts() { Error::host } else { Error::invalid };
        kind(rejection.to_string())
    }
}
