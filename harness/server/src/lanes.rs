//! Threads at which teams take turns. A team has at most one of a lane's threads at a time.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError, mpsc};

use tank_arena::lock;

use crate::error::{Error, Result};
use crate::store::TeamId;

/// Work that nobody is waiting for gets half the share of other work. With much less, any busy
/// program on the machine would starve it.
pub(crate) const BACKGROUND_NICENESS: i32 = 3;
const MAX_WAITING_FOR_A_TEAM: usize = 4;

/// Lowers this thread's priority, and that of the threads and compilers which it starts. Only Linux
/// has that for one thread; elsewhere, all share alike.
pub(crate) fn lower_priority(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}

struct Job {
    team: TeamId,
    work: Box<dyn FnOnce() + Send>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    running: HashSet<TeamId>,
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

    /// Waits for `work` to be done on one of its threads. One team's jobs keep their order.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        team: TeamId,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = mpsc::channel();
        let job = Job { team, work: Box::new(move || _ = sender.send(work())) };
        let mut queue = lock(&self.queue);
        if queue.waiting.iter().filter(|other| other.team == team).count() >= MAX_WAITING_FOR_A_TEAM
        {
            return Err(Error::too_many("your team has several requests waiting already", 2));
        }
        queue.waiting.push_back(job);
        drop(queue);
        self.changed.notify_one();
        answer.recv().map_err(|_| Error::panicked())?
    }

    pub(crate) fn serve(&self) -> ! {
        let mut queue = lock(&self.queue);
        loop {
            let Some(Job { team, work }) = self.take_next(&mut queue) else {
                queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            queue.running.insert(team);
            drop(queue);
            // Its caller learns of a panic when the answer does not come.
            let _ = catch_unwind(AssertUnwindSafe(work));
            queue = lock(&self.queue);
            queue.running.remove(&team);
            self.changed.notify_one();
        }
    }

    fn take_next(&self, queue: &mut Queue) -> Option<Job> {
        let at = queue.waiting.iter().position(|job| !queue.running.contains(&job.team))?;
        queue.waiting.remove(at)
    }
}
