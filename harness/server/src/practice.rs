//! The workbench's grades. Each team has one at a time, and the teams take turns in short slices.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tank_arena::lock;
use tank_core::bots::Rejection;
use tank_core::grade::GradeReport;
use tank_core::lab::Lab;
use tank_core::lab::practice::{Practice, TaskProgress};
use tank_games::Location;

use crate::error::{Error, Result};
use crate::labs::OpenLab;
use crate::store::TeamId;

const TIME_SLICE: Duration = Duration::from_millis(50);
/// A grade that nobody has asked about for this long plays no more, until somebody does.
const PAUSES_AFTER: Duration = Duration::from_secs(10);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(30 * 60);

/// Tells a team's grades apart.
pub(crate) type JobId = u64;

#[derive(Clone)]
pub(crate) enum State {
    /// There are no tasks until the script has been loaded.
    Playing {
        tasks: Arc<[TaskProgress]>,
        stuck_at: Option<Location>,
    },
    Refused(Rejection),
    Graded {
        report: Arc<GradeReport>,
        stuck_at: Option<Location>,
    },
    /// By the host's fault.
    Failed(Error),
}

struct Job {
    id: JobId,
    lab: Arc<OpenLab>,
    code: String,
    practice: Option<Practice>,
    end: Option<State>,
    threads: usize,
    time_used: Duration,
    last_asked: Instant,
    is_stopped: bool,
}

#[derive(Default)]
struct Jobs {
    by_team: HashMap<TeamId, Job>,
    last_id: JobId,
    /// Those at work on a heavy job, which may have been replaced since.
    heavy_threads: usize,
}

pub(crate) struct Practices {
    pub threads: usize,
    jobs: Mutex<Jobs>,
    has_work: Condvar,
    has_ended: Condvar,
}

impl Job {
    fn is_wanted(&self) -> bool {
        self.end.is_none() && !self.is_stopped && self.last_asked.elapsed() < PAUSES_AFTER
    }

    fn is_heavy(&self) -> bool {
        self.practice.as_ref().is_some_and(|practice| practice.is_heavy)
    }

    /// Until its first match has shown what it costs, it gets one thread.
    fn can_use_a_thread(&self) -> bool {
        let can_share = |practice: &Practice| practice.has_begun() && practice.has_step();
        self.is_wanted() && (self.threads == 0 || self.practice.as_ref().is_some_and(can_share))
    }
}

impl Jobs {
    fn get(&mut self, team: TeamId, id: JobId) -> Option<&mut Job> {
        self.by_team.get_mut(&team).filter(|job| job.id == id)
    }
}

impl Practices {
    pub(crate) fn new(threads: usize) -> Self {
        let (jobs, has_work, has_ended) = Default::default();
        Practices { threads, jobs, has_work, has_ended }
    }

    /// The grades that are being played.
    pub(crate) fn length(&self) -> usize {
        lock(&self.jobs).by_team.values().filter(|job| job.is_wanted()).count()
    }

    /// The same code goes on from what it has played. Other code takes its place.
    pub(crate) fn start(&self, lab: &Arc<OpenLab>, team: TeamId, code: String) -> JobId {
        let Jobs { by_team, last_id, .. } = &mut *lock(&self.jobs);
        by_team.retain(|&own, job| {
            job.last_asked.elapsed() < FORGOTTEN_AFTER
                && (own != team || (job.code == code && Arc::ptr_eq(&job.lab, lab)))
        });
        let job = by_team.entry(team).or_insert_with(|| {
            *last_id += 1;
            let (practice, end, threads, time_used, is_stopped) = Default::default();
            let (id, last_asked) = (*last_id, Instant::now());
            Job {
                id,
                lab: Arc::clone(lab),
                code,
                practice,
                end,
                threads,
                time_used,
                last_asked,
                is_stopped,
            }
        });
        job.end.take_if(|end| matches!(end, State::Failed(_)));
        (job.last_asked, job.is_stopped) = (Instant::now(), false);
        self.has_work.notify_all();
        job.id
    }

    /// It keeps what it has played, and goes on if it is asked about again.
    pub(crate) fn stop(&self, team: TeamId, id: JobId) {
        lock(&self.jobs).get(team, id).into_iter().for_each(|job| job.is_stopped = true);
    }

    /// Waits for its end for up to `patience`. `None` if it has been replaced or forgotten.
    pub(crate) fn ask(&self, (team, id): (TeamId, JobId), patience: Duration) -> Option<State> {
        let mut jobs = lock(&self.jobs);
        let job = jobs.get(team, id)?;
        if !job.is_wanted() {
            self.has_work.notify_all();
        }
        (job.last_asked, job.is_stopped) = (Instant::now(), false);
        let goes_on = |jobs: &mut Jobs| jobs.get(team, id).is_some_and(|job| job.end.is_none());
        let waited = self.has_ended.wait_timeout_while(jobs, patience, goes_on);
        let mut jobs = waited.unwrap_or_else(PoisonError::into_inner).0;
        let Job { end, practice, lab, .. } = jobs.get(team, id)?;
        Some(end.clone().unwrap_or_else(|| State::Playing {
            tasks: practice.iter().flat_map(|practice| practice.progress(&lab.core)).collect(),
            stuck_at: practice.as_ref().and_then(|practice| practice.stuck_at.clone()),
        }))
    }

    /// A worker's life. The job that has had the least time goes first. Heavy ones always leave a
    /// thread free, and half of them if others are playing, so that endless loops delay nobody.
    pub(crate) fn serve(&self) -> ! {
        let mut jobs = lock(&self.jobs);
        loop {
            let has_light = jobs.by_team.values().any(|job| job.is_wanted() && !job.is_heavy());
            let for_heavy = if has_light { self.threads / 2 } else { self.threads - 1 };
            let has_room = |job: &Job| !job.is_heavy() || jobs.heavy_threads < for_heavy;
            let ready =
                jobs.by_team.iter().filter(|(_, job)| job.can_use_a_thread() && has_room(job));
            let Some((&team, job)) =
                ready.min_by_key(|(_, job)| (job.threads, job.time_used, job.id))
            else {
                jobs = self.has_work.wait(jobs).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let (id, heavy, began) = (job.id, usize::from(job.is_heavy()), Instant::now());
            let lab = Arc::clone(&job.lab);
            jobs.heavy_threads += heavy;
            jobs.get(team, id).into_iter().for_each(|job| job.threads += 1);
            drop(jobs);
            let turn = Turn { practices: self, lab: &lab.core, team, id };
            let taken = catch_unwind(AssertUnwindSafe(|| turn.take(began)));
            jobs = lock(&self.jobs);
            jobs.heavy_threads -= heavy;
            if let Some(job) = jobs.get(team, id) {
                job.threads -= 1;
                job.time_used += began.elapsed();
                let end = taken.unwrap_or_else(|_| {
                    // The match that it was playing would never be counted.
                    job.practice = None;
                    Err(Error::panicked())
                });
                if let Some(end) = end.unwrap_or_else(|error| Some(State::Failed(error))) {
                    job.practice.take_if(|_| !matches!(end, State::Failed(_)));
                    job.end = Some(end);
                    self.has_ended.notify_all();
                }
            }
            self.has_work.notify_all();
        }
    }
}

/// One thread's turn at one job.
struct Turn<'a> {
    practices: &'a Practices,
    lab: &'a Lab,
    team: TeamId,
    id: JobId,
}

impl Turn<'_> {
    /// Does nothing if the job has been replaced.
    fn with_job<T>(&self, work: impl FnOnce(&mut Job) -> Option<T>) -> Option<T> {
        let mut jobs = lock(&self.practices.jobs);
        jobs.get(self.team, self.id).and_then(work)
    }

    fn with_practice<T>(&self, work: impl FnOnce(&mut Practice) -> Option<T>) -> Option<T> {
        self.with_job(|job| job.practice.as_mut().and_then(work))
    }

    /// Gives the job's end, if it has come.
    fn take(&self, began: Instant) -> Result<Option<State>> {
        let lab = self.lab;
        if let Some(code) = self.with_job(|job| job.practice.is_none().then(|| job.code.clone())) {
            match lab.begin_practice(code.into()) {
                Ok(practice) => self.with_job(|job| job.practice.replace(practice)),
                Err(failure @ Rejection::NotGraded(_)) => return Err(failure.into()),
                Err(refusal) => return Ok(Some(State::Refused(refusal))),
            };
        }
        let over = |practice: &mut Practice| {
            practice.is_over().then(|| (practice.results(lab), practice.stuck_at.clone()))
        };
        if let Some((results, stuck_at)) =
            self.with_job(|job| job.practice.as_mut().filter(|_| job.threads == 1).and_then(over))
        {
            return Ok(Some(State::Graded {
                report: Arc::new(lab.practice_report(results)?),
                stuck_at,
            }));
        }
        // Its first turn is one match, so that every team soon sees a count.
        let is_first = self.with_practice(|practice| Some(!practice.has_begun())) == Some(true);
        while let Some(step) = self.with_practice(Practice::next_step) {
            let played = lab.play_step(&step).inspect_err(|_| {
                self.with_job(|job| {
                    job.practice.as_mut().map(|practice| practice.give_back(&step))
                });
            })?;
            let is_heavy = self.with_practice(|practice| {
                practice.add(lab, &step, played);
                Some(practice.is_heavy)
            });
            if is_first || is_heavy != Some(false) || began.elapsed() > TIME_SLICE {
                break;
            }
        }
        Ok(None)
    }
}
