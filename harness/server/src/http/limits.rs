//! How much, and how often, a team may ask. Requests count, whatever becomes of them.

use std::collections::{HashMap, VecDeque};
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use tank_arena::lock;

use super::connections::IDLE_TIMEOUT;
use crate::error::{Error, Result};
use crate::store::{Member, TeamId};

const WINDOW: Duration = Duration::from_secs(60);
/// Of one kind, for one team.
const MAX_IN_FLIGHT: usize = 16;
const MAX_UPLOADS_IN_FLIGHT: usize = 4;
const MAX_DRAINED_BYTES: usize = 32 << 20;
const LARGE_BODY_TIMEOUT: Duration = Duration::from_secs(300);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The same for everyone, and cheap.
    Static,
    Look,
    /// A small write.
    Change,
    /// A message of a course system.
    Launch,
    Draft,
    Match,
    Grade,
    /// One part of a longer look at a bot: for the debugger, a lesson or sparring.
    Part,
    Upload,
    /// Or a contest, of the instructor's.
    Sheet,
}

impl Kind {
    pub(super) fn max_body_bytes(self) -> usize {
        match self {
            Kind::Static | Kind::Look | Kind::Change => 4 << 10,
            Kind::Launch => 64 << 10,
            // The longest script, with room for JSON's escapes.
            Kind::Draft | Kind::Match | Kind::Grade | Kind::Part => 1 << 20,
            Kind::Upload | Kind::Sheet => 8 << 20,
        }
    }

    /// Anyone may send a small body, so that must not hold a connection for long.
    pub(super) fn body_timeout(self) -> Duration {
        match self {
            Kind::Static | Kind::Look | Kind::Change | Kind::Launch => IDLE_TIMEOUT,
            _ => LARGE_BODY_TIMEOUT,
        }
    }

    /// How many in a minute, and what they are called.
    fn rate(self) -> Option<(usize, &'static str)> {
        match self {
            Kind::Static | Kind::Sheet | Kind::Launch => None,
            Kind::Look => Some((1_200, "pages")),
            Kind::Change => Some((60, "changes")),
            Kind::Draft => Some((300, "saves")),
            Kind::Match => Some((60, "matches")),
            Kind::Grade => Some((10, "grades")),
            Kind::Part => Some((300, "steps of the debugger, lessons and sparring")),
            Kind::Upload => Some((30, "uploads")),
        }
    }
}

#[derive(Default)]
struct Usage {
    times: VecDeque<Instant>,
    in_flight: usize,
}

#[derive(Default)]
pub(crate) struct Limits(Mutex<HashMap<(TeamId, Kind), Usage>>);

/// A request counts as in flight until this is dropped.
pub(super) struct InFlight<'a>(&'a Limits, (TeamId, Kind));

impl Limits {
    /// The staff have no limit. Strangers can only try secrets, and `passwords` limits the short ones.
    pub(super) fn count(
        &self,
        caller: Option<&Member>,
        kind: Kind,
    ) -> Result<Option<InFlight<'_>>> {
        let (Some(member), Some((most, what))) =
            (caller.filter(|own| !own.is_staff()), kind.rate())
        else {
            return Ok(None);
        };
        let (mut all, now) = (lock(&self.0), Instant::now());
        let Usage { times, in_flight } = all.entry((member.team, kind)).or_default();
        while times.pop_front_if(|time| now - *time >= WINDOW).is_some() {}
        if times.len() >= most {
            let wait = (WINDOW - (now - times[0])).as_secs() + 1;
            let cause = format!("your team is past the limit of {most} {what} a minute");
            return Err(Error::too_many(&cause, wait));
        }
        if *in_flight >= if kind == Kind::Upload { MAX_UPLOADS_IN_FLIGHT } else { MAX_IN_FLIGHT } {
            let cause = format!("your team has too many {what} under way at once");
            return Err(Error::too_many(&cause, 1));
        }
        times.push_back(now);
        *in_flight += 1;
        Ok(Some(InFlight(self, (member.team, kind))))
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).entry(self.1).and_modify(|usage| usage.in_flight -= 1);
    }
}

/// A client that is cut off while it sends shows a broken connection, and not the refusal.
pub(super) async fn drain(mut body: Body) {
    let read_all = async {
        let mut bytes = 0;
        while bytes < MAX_DRAINED_BYTES
            && let Some(Ok(frame)) =
                poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await
        {
            bytes += frame.data_ref().map_or(0, |data| data.len());
        }
    };
    let _ = tokio::time::timeout(DRAIN_TIMEOUT, read_all).await;
}
