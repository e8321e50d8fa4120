use serde_json::json;
use tank_core::bots::Format;
use tank_games::Seed;

use super::*;
use crate::ladder::player::plan;
use crate::store::StoredFile;

const FULL: Size = Size::Full { matches: 10 };
/// Each match of this file takes seconds.
const SLOW_FILE: FileId = 999;

/// Team 1 has the first file, and so on. A file's number is also its version.
fn enter(schedule: &mut Schedule, files: impl IntoIterator<Item = FileId>) {
    let player = |(team, id): (TeamId, FileId)| {
        let file = Arc::new(StoredFile { id, sha256: String::new(), format: Format::Wasm });
        (team, Arc::new(Player::new(&Seed::new("1"), team, team.to_string(), file, id)))
    };
    schedule.enter((1..).zip(files).map(player).collect(), schedule.size);
}

fn next_task(schedule: &mut Schedule) -> Option<Task> {
    loop {
        if let Some(task) = schedule.urgent_task() {
            return Some(task);
        }
        if schedule.needs_plan() {
            let goals = plan(schedule.ranked().cloned().collect(), schedule.size);
            schedule.follow(schedule.field, goals);
        }
        if let Some(task) = schedule.task_for(schedule.neediest()?) {
            return Some(task);
        }
    }
}

/// Every match is a draw. Gives each pairing's files, and how many matches were added to it.
fn play(schedule: &mut Schedule, mut task: Task) -> Vec<([FileId; 2], u32)> {
    let mut played = Vec::new();
    for (players, pairing, goal) in &mut task.pairings {
        let files = players.each_ref().map(|player| player.file.id);
        played.push((files, *goal - pairing.played()));
        let work = files.map(|file| if file == SLOW_FILE { u64::MAX } else { 0 });
        let stored = json!({ "is_sampled": pairing.is_sampled, "results": vec![2; *goal as usize], "work": work });
        *pairing = serde_json::from_value(stored).unwrap();
    }
    schedule.finish(task, Duration::from_millis(1));
    played
}

fn play_all(schedule: &mut Schedule) -> Vec<([FileId; 2], u32)> {
    let next = || next_task(schedule).map(|task| play(schedule, task));
    std::iter::from_fn(next).flatten().collect()
}

fn settled(size: Size, files: impl IntoIterator<Item = FileId>) -> Schedule {
    let mut schedule = Schedule::new(None, size, Results::default());
    enter(&mut schedule, files);
    play_all(&mut schedule);
    schedule
}

fn ranked_file(schedule: &Schedule, team: TeamId) -> FileId {
    schedule.entrants[&team].ranked.as_ref().unwrap().file.id
}

#[test]
fn an_old_version_stays_ranked_for_sixteen_matches_however_large_the_class() {
    for teams in [20, 300] {
        let mut schedule = settled(Size::Sampled { matches_each: 40 }, 1..=teams);
        enter(&mut schedule, [500].into_iter().chain(2..=teams));
        let mut first = 0;
        while ranked_file(&schedule, 1) == 1 {
            let task = next_task(&mut schedule).unwrap();
            first += play(&mut schedule, task)[0].1;
        }
        let further: u32 = play_all(&mut schedule).iter().map(|(_, matches)| matches).sum();
        assert_eq!(first, 16);
        assert!((24..=44).contains(&further), "{further}");
    }
}

#[test]
fn the_least_sure_rank_is_served_first() {
    let mut schedule = settled(FULL, 1..=12);
    let goals = plan(schedule.ranked().cloned().collect(), Size::Full { matches: 20 });
    schedule.follow(schedule.field, goals);
    for (&team, entrant) in &mut schedule.entrants {
        (entrant.doubt, entrant.time_used) = (if team == 7 { 5 } else { 1 }, HEAD_START);
    }
    assert_eq!(schedule.neediest(), Some(7));
    schedule.entrant(7).time_used *= 4;
    assert_ne!(schedule.neediest(), Some(7));
}

#[test]
fn a_slow_bot_plays_only_in_its_own_time() {
    let mut schedule = settled(FULL, [SLOW_FILE, 2, 3]);
    enter(&mut schedule, [SLOW_FILE, 4, 3]);
    let mut against_slow = 0;
    while let Some(task) = next_task(&mut schedule) {
        let team = task.team;
        for (_, matches) in
            play(&mut schedule, task).iter().filter(|(files, _)| files.contains(&SLOW_FILE))
        {
            assert_eq!(team, 1);
            against_slow += matches;
        }
    }
    assert_eq!(against_slow, 10);
}

#[test]
fn a_version_that_failed_is_not_tried_again() {
    let mut schedule = settled(FULL, [1, 2]);
    schedule.fail(2, "it is damaged");
    enter(&mut schedule, [1, 2]);
    assert!(next_task(&mut schedule).is_none());
    assert_eq!(schedule.players.len(), 1);
}
