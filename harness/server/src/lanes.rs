//! Threads at which teams take turns. A team has at most one of a lane's threads at a time.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError, mpsc};

use tank_arena::lock;

use crate::app::App;
use crate::error::{Error, Result};
use crate::store::TeamId;

pub(crate) const CHECKS_NICENESS: i32 = 5;
pub(crate) const LADDER_NICENESS: i32 = 15;
const MAX_WAITING_FOR_A_TEAM: usize = 4;

/// Lowers this thread's priority, and that of the threads and compilers which it starts. Only Linux
/// has that for one thread; elsewhere, all share alike.
pub(crate) fn lower_priority(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Length {
    Short,
    /// It goes after all short ones, and never has a lane's last free thread.
    Long,
}

struct Job {
    /// A team's practice grade does not hold up its own upload, so the key has the length too.
    key: (TeamId, Length),
    work: Box<dyn FnOnce(&App) + Send>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    running: HashSet<(TeamId, Length)>,
}

pub(crate) struct Lane {
    pub threads: usize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Lane {
    pub(crate) fn new(threads: usize) -> Self {
        Lane { threads, queue: Mutex::default(), changed: Condvar::new() }
    }

    /// The jobs that are waiting or running.
    pub(crate) fn length(&self) -> usize {
        let queue = lock(&self.queue);
        queue.waiting.len() + queue.running.len()
    }

    /// Waits for `work` to be done on one of its threads. One team's short jobs keep their order.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        team: TeamId,
        length: Length,
        work: impl FnOnce(&App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = mpsc::channel();
        let key = (team, length);
        let job = Job { key, work: Box::new(move |app| _ = sender.send(work(app))) };
        let mut queue = lock(&self.queue);
        if queue.waiting.iter().filter(|other| other.key == key).count() >= MAX_WAITING_FOR_A_TEAM {
            return Err(Error::too_many("your team has several requests waiting already", 2));
        }
        queue.waiting.push_back(job);
        drop(queue);
        self.changed.notify_one();
        answer.recv().map_err(|_| Error::panicked())?
    }

    pub(crate) fn serve(&self, app: &App) -> ! {
        let mut queue = lock(&self.queue);
        loop {
            let Some(Job { key, work }) = self.take_next(&mut queue) else {
                queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            queue.running.insert(key);
            drop(queue);
            // Its caller learns of a panic when the answer does not come.
            let _ = catch_unwind(AssertUnwindSafe(|| work(app)));
            queue = lock(&self.queue);
            queue.running.remove(&key);
            self.changed.notify_one();
        }
    }

    fn take_next(&self, queue: &mut Queue) -> Option<Job> {
        let long_jobs = queue.running.iter().filter(|(_, length)| *length == Length::Long).count();
        let has_room = |length| length == Length::Short || long_jobs + 1 < self.threads;
        let keys = queue.waiting.iter().map(|job| job.key).enumerate();
        let ready = keys.filter(|(_, key)| !queue.running.contains(key) && has_room(key.1));
        let (at, _) = ready.min_by_key(|&(_, (_, length))| length)?;
        queue.waiting.remove(at)
    }
}
