//! A tank's probes: duels in which nobody dies, against an enemy that follows a script.

use std::num::NonZeroU32;

use anyhow::Result;
use tank_games::tank::{Duel, Tank};
use tank_games::{Game, Seed, TankRules};

use super::scenes::{self, SCENE_TICKS, Scene};
use super::{Answer, GameProbes, answer, code_of};
use crate::tank::{Side, with_restarts};
use crate::{Arena, Bot, MatchSpec};

/// How many duels, of how many scenes, and whether each scene is staged. Short duels compare bots
/// that count ticks before they drift apart. In the unstaged ones a bot gets where it wants to go.
const DUELS: [(usize, usize, bool); 4] =
    [(24, 6, true), (8, 20, true), (8, 30, false), (1, 200, true)];
/// Until its first overrun in a duel, so that a slower build of one source acts in the same ticks.
const FUEL_FACTOR: u64 = 10;
const ASPECTS: [&str; 2] = ["driving", "gun"];
/// By aspect, a letter for each thing that a tank can do in a tick.
const LETTERS: [&[u8]; 2] = [b".NESW", b"r.lR*L"];
const BITS_A_TICK: u32 = 3;

pub(super) struct TankProbes(Vec<Probe>);

struct Probe {
    seed: Seed,
    seat: usize,
    scenes: Vec<Scene>,
}

impl TankProbes {
    pub(super) fn new(rules: &TankRules, seed: &Seed) -> Self {
        let kinds = DUELS.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.0));
        let probe = |(number, &(_, count, is_staged))| {
            let seed = seed.series(number as u64);
            Probe { scenes: scenes::draw(rules, &seed, count, is_staged), seat: number % 2, seed }
        };
        TankProbes(kinds.enumerate().map(probe).collect())
    }
}

impl Probe {
    /// It ends early if the bot faults or is stuck.
    fn play(&self, arena: &Arena, bot: &Bot) -> Result<Vec<Answer>> {
        let (rules, seat) = (&arena.rules.tank, self.seat);
        let ample = TankRules { fuel: rules.fuel * FUEL_FACTOR, ..rules.clone() };
        let spec =
            MatchSpec { game: Game::Tank, seed: &self.seed, bots: &[bot; 2], snark_at: None };
        let mut duel = Duel::new(rules, &self.seed);
        arena.engines.make_room([Some(bot), None]);
        let mut side = Side::start(arena, spec, &duel, seat, false)?;
        let mut answers = Vec::new();
        'scenes: for scene in &self.scenes {
            duel = scene.staged.clone().unwrap_or(duel);
            let mut codes = [0; ASPECTS.len()];
            for tick in 0..SCENE_TICKS {
                if side.fault.is_some() || side.longest_stall >= TankRules::SUGGESTED_STUCK_TICKS {
                    break 'scenes;
                }
                side.tick(&duel, seat, if side.overruns == 0 { &ample } else { rules })?;
                let (own, enemy) = (&side.seat.player().turn, &scene.enemy.turn(&duel, 1 - seat));
                let driving = own.direction().map_or(0, |direction| u32::from(direction) + 1);
                let gun = (own.rotation() + 1) as u32 + 3 * u32::from(own.has_fired());
                codes[0] |= driving << (tick * BITS_A_TICK);
                codes[1] |= gun << (tick * BITS_A_TICK);
                duel.end_tick(if seat == 0 { [own, enemy] } else { [enemy, own] });
            }
            answers.extend(codes.map(answer));
        }
        let has_failed = answers.len() < self.scenes.len() * ASPECTS.len() || side.overruns > 0;
        if has_failed && answers.chunks(ASPECTS.len()).all(|scene| scene == idle()) {
            answers.clear();
        }
        side.finish(arena)?;
        answers.resize(self.scenes.len() * ASPECTS.len(), None);
        Ok(answers)
    }
}

/// A scene with no action. A bot that had only those before it failed has shown nothing of its play.
fn idle() -> [Answer; 2] {
    [answer(0), answer((0..SCENE_TICKS).map(|tick| 1 << (tick * BITS_A_TICK)).sum())]
}

impl GameProbes for TankProbes {
    fn aspects(&self) -> &'static [&'static str] {
        &ASPECTS
    }

    fn matches(&self) -> usize {
        self.0.len()
    }

    fn play(&self, number: usize, arena: &Arena, bot: &Bot) -> Result<Vec<Answer>> {
        with_restarts(|| self.0[number].play(arena, bot))
    }

    fn situation_in_words(&self, situation: usize) -> String {
        let mut scenes = self.0.iter().zip(1..).flat_map(|(probe, number)| {
            probe.scenes.iter().zip(0..).map(move |(scene, at)| (number, probe.seat, at, scene))
        });
        let Some((number, seat, at, scene)) = scenes.nth(situation) else { return String::new() };
        let pose = |Tank { x, y, gun }| format!("({x}, {y}) gun {gun}");
        let start = scene.staged.as_ref().map_or("on its own course".into(), |duel| {
            format!("at {}, enemy {}", pose(duel.tanks()[seat]), pose(duel.tanks()[1 - seat]))
        });
        format!("duel {number}, tick {}, {start}", at * SCENE_TICKS + 1)
    }

    fn answer_in_words(&self, aspect: usize, answer: NonZeroU32) -> String {
        let action = |tick| (code_of(answer) >> (tick * BITS_A_TICK)) % (1 << BITS_A_TICK);
        (0..SCENE_TICKS).map(|tick| char::from(LETTERS[aspect][action(tick) as usize])).collect()
    }

    fn key(&self) -> Option<&'static str> {
        Some(
            "A letter is a tick. N, E, S, W: a move. l, r: a turret step. L, R: one with a shot. *: a shot. A dot: nothing.",
        )
    }
}
