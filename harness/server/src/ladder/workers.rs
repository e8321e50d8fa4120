//! The threads that play for every lab's ladder.

use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use tank_arena::lock;
use tank_core::lab::ladder::series_seed;
use tank_core::text::printable;

use super::player::{self, Player};
use super::schedule::{Schedule, Task};
use crate::app::App;
use crate::error::{Error, Result};
use crate::labs::OpenLab;
use crate::store::FileId;

/// After this long at one task, a worker asks whose turn it is.
const TIME_SLICE: Duration = Duration::from_millis(100);
/// A worker that has stood aside for grades looks again after this long.
const PAUSE_FOR_GRADES: Duration = Duration::from_secs(1);
/// While there are matches to play, so many times as long goes to them as to making plans.
const PLAY_FOR_A_PLAN: u32 = 10;

/// A worker's life. The last worker is kept free for new versions, and all but the first leave the
/// processors to the students who are waiting for a grade.
pub(crate) fn play(app: &App, worker: usize) -> ! {
    let (is_spare, mut turn) = (worker == app.sandbox.options().jobs, worker);
    loop {
        let (heard, mut labs) = (app.ladders_bell.rings(), app.labs());
        labs.retain(|lab| !lab.ladder.is_at_rest);
        turn += 1;
        let first = turn % labs.len().max(1);
        labs.rotate_left(first);
        let stands_aside = !is_spare && worker > 0 && app.practices.length() > 0;
        let further = || !is_spare && !stands_aside && labs.iter().any(|lab| do_further_work(lab));
        if labs.iter().any(|lab| do_urgent_work(lab)) || further() {
            app.ladders_bell.ring();
        } else {
            drop(labs);
            app.ladders_bell
                .wait(heard, if stands_aside { PAUSE_FOR_GRADES } else { Duration::MAX });
        }
    }
}

/// This and the next say whether they did anything.
fn do_urgent_work(lab: &OpenLab) -> bool {
    let newcomers = |schedule: &Schedule| {
        schedule.entrants.values().filter(|own| own.newcomer.is_some()).count()
    };
    let mut schedule = lock(&lab.ladder.schedule);
    let (before, task) = (newcomers(&schedule), schedule.urgent_task());
    // Even looking for a task can rank a newcomer.
    let has_worked = task.is_some() || newcomers(&schedule) < before;
    drop(schedule);
    task.into_iter().for_each(|task| carry_out(lab, task));
    lab.ladder.has_results.fetch_or(has_worked, SeqCst);
    has_worked
}

fn do_further_work(lab: &OpenLab) -> bool {
    let (ladder, began) = (&lab.ladder, Instant::now());
    let mut schedule = lock(&ladder.schedule);
    let neediest = schedule.neediest();
    if schedule.needs_plan()
        && let Ok(mut next_plan) = ladder.next_plan.try_lock()
        && (neediest.is_none() || began > *next_plan)
    {
        let (field, size, players) =
            (schedule.field, schedule.size, schedule.ranked().cloned().collect());
        drop(schedule);
        let plan = player::plan(players, size);
        lock(&ladder.schedule).follow(field, plan);
        *next_plan = Instant::now() + PLAY_FOR_A_PLAN * began.elapsed();
    } else {
        let Some(team) = neediest else { return false };
        let task = schedule.task_for(team);
        drop(schedule);
        task.into_iter().for_each(|task| carry_out(lab, task));
    }
    ladder.has_results.store(true, SeqCst);
    true
}

fn carry_out(lab: &OpenLab, mut task: Task) {
    lab.app.ladders_bell.ring();
    let began = Instant::now();
    let played = play_task(lab, &mut task, began);
    let mut schedule = lock(&lab.ladder.schedule);
    if let Err((file, error)) = played {
        tracing::error!("a bot is off the ladder: {}", printable(&error.message));
        schedule.fail(file, &error.message);
    }
    schedule.finish(task, began.elapsed());
}

/// An error is the host's, and comes with the file that it is put down to.
fn play_task(lab: &OpenLab, task: &mut Task, began: Instant) -> Result<(), (FileId, Error)> {
    for (players, pairing, goal) in &mut task.pairings {
        let load = |player: &Player| lab.bot(&player.file).map_err(|error| (player.file.id, error));
        let bots = [load(&players[0])?, load(&players[1])?];
        let names = players.each_ref().map(|player| player.name.as_str());
        let seed = series_seed(&lab.ladder.seed, pairing.is_sampled, names);
        while pairing.played() < *goal {
            let played = lab.core.play_on(pairing, bots.each_ref(), &seed);
            // An example is never at fault.
            let blamed = &players[usize::from(players[0].team < players[1].team)];
            played.map_err(|error| (blamed.file.id, error.into()))?;
            if began.elapsed() > TIME_SLICE {
                return Ok(());
            }
        }
    }
    Ok(())
}
