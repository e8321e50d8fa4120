//! What holds under all settings of the beacons rules. The rules are written out again here, plainly.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tank_games::tank::{Cell, Duel, Map, Preset, ShotResult, StartGuns, Tank};
use tank_games::{Play, Replay, Rng, Rules, Seed, Stream, TankRules};

use super::properties::{compile, in_sight, program, seeded};
use super::{builtin, duel, frames};
use crate::support::arena;

/// Each end of a range comes often, since mistakes gather there.
fn within(low: i32, high: i32) -> impl Strategy<Value = i32> {
    prop_oneof![1 => Just(low), 1 => Just(high), 3 => low..=high]
}

fn settings() -> impl Strategy<Value = TankRules> {
    let map = (within(0, 30), within(0, 50), within(50, 1_000), within(-9, 9));
    let guns = (within(0, 50), within(0, 200), any::<bool>(), prop_oneof![Just(0.0), Just(30.0)]);
    (map, guns).prop_map(|((walls, beacons, ticks, beacon_min), (hit, reload, is_random, luck))| {
        TankRules {
            max_ticks: 400,
            walls: walls as u32,
            beacons: beacons.min(78 - walls) as u32,
            beacon_ticks: ticks as u32,
            beacon_min,
            hit_score: hit as u32,
            reload_ticks: reload as u32,
            start_guns: if is_random { StartGuns::Random } else { StartGuns::Right },
            slow_percent: luck,
            glance_percent: luck,
            ..TankRules::default()
        }
    })
}

fn is_legal(map: &Map, x: i32, y: i32) -> bool {
    let is_near = |[cx, cy]: [i32; 2]| (x - cx).abs() < 40 && (y - cy).abs() < 40;
    (15..=485).contains(&x)
        && (15..=385).contains(&y)
        && !map.walls.iter().any(|wall| is_near(wall.centre()))
}

fn is_blocked(map: &Map, Tank { x, y, .. }: Tank, to: Tank) -> bool {
    let (dx, dy) = (to.x - x, to.y - y);
    map.walls.iter().map(|wall| wall.centre()).any(|[cx, cy]| {
        (2 * (cx - x) - dx).abs() <= 50 + dx.abs()
            && (2 * (cy - y) - dy).abs() <= 50 + dy.abs()
            && (dx * (cy - y) - dy * (cx - x)).abs() <= 25 * (dx.abs() + dy.abs())
    })
}

/// Half are on multiples of 5, where lines graze the corners and the sides of walls.
fn legal_place(map: &Map, rng: &mut Rng) -> Tank {
    let grain = [1, 5][rng.below(2) as usize];
    let mut draw = |high| rng.between(15, high) / grain * grain;
    let mut places = std::iter::repeat_with(|| Tank { x: draw(485), y: draw(385), gun: 0 });
    places.find(|place| is_legal(map, place.x, place.y)).unwrap()
}

fn aimed_at(from: Tank, to: Tank) -> Tank {
    let bearing = f64::from(to.x - from.x).atan2(f64::from(to.y - from.y)).to_degrees();
    Tank { gun: (bearing.round() as i32).rem_euclid(360), ..from }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_map_is_connected_and_has_what_its_rules_ask(rules in settings(), seed in ".*") {
        let duel = Duel::new(&rules, &Seed::new(seed));
        let (map, [black, blue]) = (duel.map(), duel.tanks());
        prop_assert_eq!([map.walls.len(), map.beacons.len()], [rules.walls, rules.beacons].map(|n| n as usize));
        prop_assert!((black.x - blue.x).pow(2) + (black.y - blue.y).pow(2) >= 250 * 250);

        let (mut reached, mut edge) = (BTreeSet::new(), vec![[black.x / 50, black.y / 50]]);
        while let Some([c, r]) = edge.pop() {
            if Cell::new(c, r).is_some_and(|cell| !map.walls.contains(&cell) && reached.insert(cell)) {
                edge.extend([[c - 1, r], [c + 1, r], [c, r - 1], [c, r + 1]]);
            }
        }
        prop_assert_eq!(reached.len(), 80 - map.walls.len());
        for beacon in &map.beacons {
            prop_assert!(reached.remove(&beacon.cell) && (rules.beacon_min..=9).contains(&beacon.value));
        }
        for tank in [black, blue] {
            prop_assert!(reached.contains(&Cell::new(tank.x / 50, tank.y / 50).unwrap()));
            prop_assert!(!rules.has_map() || [tank.x % 50, tank.y % 50] == [25, 25]);
            prop_assert!(tank.gun % 2 == 0 && (0..360).contains(&tank.gun));
            prop_assert!(rules.start_guns == StartGuns::Random || tank.gun == 90);
        }
    }

    #[test]
    fn a_move_stops_before_its_first_illegal_pixel(rules in settings(), seed in ".*") {
        let seed = Seed::new(seed);
        let (duel, mut rng) = (Duel::new(&rules, &seed), seed.rng(Stream::Bot { seat: 0 }));
        let map = duel.map();
        for _ in 0..100 {
            let from = legal_place(map, &mut rng);
            for (direction, (dx, dy)) in (0..).zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
                let pixels = (1..=4).take_while(|n| is_legal(map, from.x + n * dx, from.y + n * dy)).count() as i32;
                let expected = Tank { x: from.x + pixels * dx, y: from.y + pixels * dy, ..from };
                prop_assert_eq!(from.moved(direction, map.wall_set()), expected);
            }
        }
    }

    #[test]
    fn walls_block_sight_alike_from_both_ends(rules in settings(), seed in ".*") {
        let seed = Seed::new(seed);
        let (duel, mut rng) = (Duel::new(&rules, &seed), seed.rng(Stream::Bot { seat: 0 }));
        let (map, walls) = (duel.map(), duel.map().wall_set());
        for _ in 0..300 {
            let [a, b] = [(); 2].map(|()| legal_place(map, &mut rng));
            let seen = aimed_at(a, b).sees_past(walls, b);
            prop_assert_eq!(seen, a.in_range(b) && !is_blocked(map, a, b), "{:?} to {:?}", a, b);
            prop_assert_eq!(seen, aimed_at(b, a).sees_past(walls, a));
        }
    }

    /// The referee is given the same two strategies from the same two starts, in either order.
    #[test]
    fn the_referee_favours_no_seat(rules in settings(), seed in ".*") {
        let rules = TankRules { slow_percent: 0.0, glance_percent: 0.0, ..rules };
        let seed = Seed::new(seed);
        let mut duels = [Duel::new(&rules, &seed), Duel::new(&rules, &seed).with_seats_swapped()];
        let mut rng = seed.rng(Stream::Bot { seat: 0 });
        let mut wanders = [0; 2];
        while duels[0].result().is_none() {
            if duels[0].ticks().is_multiple_of(10) {
                wanders = [(); 2].map(|()| rng.between(0, 9));
            }
            for (swap, duel) in duels.iter_mut().enumerate() {
                let turns = [0, 1].map(|seat| {
                    let mut turn = duel.turn(seat);
                    let (own, other) = (turn.own(), turn.other());
                    let is_across = (other.x - own.x).abs() > (other.y - own.y).abs();
                    let chase = if is_across { 1 + 2 * i32::from(other.x < own.x) } else { 2 * i32::from(other.y > own.y) };
                    turn.drive(Some(wanders[seat ^ swap]).filter(|&way| way < 4).unwrap_or(chase));
                    turn.rotate_turret(if (aimed_at(own, other).gun - own.gun).rem_euclid(360) < 180 { 1 } else { -1 });
                    turn.fire();
                    turn
                });
                duel.end_tick([&turns[0], &turns[1]]);
            }
            let [plain, swapped] = &duels;
            prop_assert_eq!(plain.tanks(), [1, 0].map(|seat| swapped.tanks()[seat]));
            prop_assert_eq!(plain.scores(), swapped.scores().map(|[black, blue]| [blue, black]));
            let mirrored = swapped.result().map(|(winner, ending)| (winner.map(|seat| 1 - seat), ending));
            prop_assert_eq!(plain.result(), mirrored);
        }
    }
}

/// The draw of a map must not put the better beacons, or the better aim, on one seat's side.
#[test]
fn the_start_favours_no_seat() {
    const MAPS: u64 = 4_000;
    let mut leads = [0; 3];
    for number in 0..MAPS {
        let duel = Duel::new(&Preset::Beacons.rules(), &Seed::new("fair").series(number));
        let merits = [0, 1].map(|seat| {
            let (own, other) = (duel.turn(seat).own(), duel.turn(seat).other());
            let is_near = |[x, y]: [i32; 2]| (x - own.x).abs() + (y - own.y).abs() <= 150;
            let near = duel.map().beacons.iter().filter(|beacon| is_near(beacon.cell.centre()));
            let aim = ((aimed_at(own, other).gun - own.gun).rem_euclid(360) - 180).abs();
            [near.map(|beacon| beacon.value).sum(), aim, own.x]
        });
        for (at, lead) in leads.iter_mut().enumerate() {
            *lead += (merits[0][at] - merits[1][at]).signum();
        }
    }
    // Three standard deviations of a fair coin.
    assert!(
        leads.iter().all(|lead| f64::from(*lead).abs() < 3.0 * (MAPS as f64).sqrt()),
        "{leads:?}"
    );
}

/// Works out each frame's scores from the tanks' places and shots. Counts the hits and the returns.
fn assert_follows_the_rules(replay: &Replay) -> [u32; 2] {
    let (Play::Tank(record), frames) = (&replay.play, frames(replay)) else { panic!() };
    let (map, rules) = (&record.map, &replay.rules.tank);
    let (mut scores, mut loaded_at, mut back_at) = ([0; 2], [0; 2], BTreeMap::new());
    let (mut hits, mut returns) = (0, 0);
    for (before, frame) in frames.iter().zip(&frames[1..]) {
        let (tick, was_back_at) = (frame.tick, back_at.clone());
        for (seat, tank) in frame.tanks.iter().enumerate() {
            assert!(is_legal(map, tank.x, tank.y), "seat {seat} is in a wall in tick {tick}");
            if let Some(shot) = record.tracks[seat].shots.iter().find(|shot| shot.tick == tick) {
                let target = before.tanks[1 - seat].pose();
                assert!(
                    in_sight(shot.from, (target.x, target.y))
                        && !is_blocked(map, shot.from, target)
                );
                assert!(tick >= loaded_at[seat]);
                loaded_at[seat] = tick + rules.reload_ticks + 1;
                if shot.result == ShotResult::Hit {
                    (scores[seat], hits) = (scores[seat] + rules.hit_score as i32, hits + 1);
                }
            }
            for beacon in &map.beacons {
                let ([x, y], back) = (beacon.cell.centre(), was_back_at.get(&beacon.cell));
                if (tank.x - x).abs() <= 15 && (tank.y - y).abs() <= 15 && back <= Some(&tick) {
                    scores[seat] += beacon.value;
                    returns += u32::from(back.is_some());
                    back_at.insert(beacon.cell, tick + rules.beacon_ticks);
                }
            }
            assert_eq!(tank.score.unwrap_or(0), scores[seat], "seat {seat}, tick {tick}");
        }
    }
    let outcome = &replay.outcome;
    assert_eq!(outcome.scores, (rules.beacons > 0 || rules.hit_score > 0).then_some(scores));
    if outcome.faults.is_empty() && (hits == 0 || rules.hit_score > 0) {
        let winner = (0..2).find(|&seat| scores[seat] > scores[1 - seat]);
        assert_eq!((outcome.winner, outcome.ticks), (winner, rules.max_ticks));
    }
    [hits, returns]
}

#[test]
fn no_tank_enters_a_wall_every_score_is_earned_and_every_replay_verifies() {
    let bot = || {
        let example =
            prop::sample::select(&["hunter", "random", "wanderer", "seeker", "appraiser"][..]);
        prop_oneof![example.prop_map(builtin), program().prop_map(|calls| compile(&calls))]
    };
    let seen = std::cell::Cell::new([0; 2]);
    proptest!(seeded(60), |(tank in settings(), black in bot(), blue in bot(), seed in "[a-z]{4}")| {
        let (rules, bots) = (Rules { tank, ..Rules::default() }, [black, blue]);
        let replay = duel(&arena(rules), bots.clone(), &seed);
        assert_eq!(replay.outcome.faults, []);
        let [hits, returns] = assert_follows_the_rules(&replay);
        seen.set([seen.get()[0] + hits, seen.get()[1] + returns]);
        let saved = Replay::from_json(&replay.to_json()).unwrap();
        assert_eq!(saved, replay);
        assert_eq!(saved.first_difference(&duel(&arena(saved.rules.clone()), bots, &seed)), None);
    });
    assert!(seen.get().iter().all(|&count| count >= 20), "too few hits or returns: {seen:?}");
}
