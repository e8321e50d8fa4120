//! The lines that a script ran in a match, and the choice of those that are kept.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Range, RangeInclusive};

use tank_games::Location;

/// Of the texts and the lists of them. Past it, steps have no variables and no calls.
const MAX_BYTES: usize = 8 << 20;
/// The same for the tick that was asked for.
const MAX_BYTES_WITH_TICK: usize = 40 << 20;
const BYTES_A_VARIABLE: usize = 12;
/// Past it, only the steps of the tick that was asked for are kept.
const MAX_STEPS: usize = 200_000;
const MAX_CALLS_A_STEP: usize = 20;

/// What to keep of the match of the bot in one seat.
#[derive(Clone, Debug)]
pub struct Watch {
    pub seat: usize,
    /// A tick, and some of its steps. Ticks count from 1, and steps from 0.
    pub tick: Option<(u32, Range<u32>)>,
    pub of_each_tick: OfEachTick,
}

#[derive(Clone, Debug)]
pub enum OfEachTick {
    Nothing,
    /// The first step on this line.
    Line(Location),
    /// So many of the first steps, and the first on each line.
    Steps(u32),
}

impl Watch {
    pub(crate) fn ticks(&self) -> RangeInclusive<u32> {
        match (&self.of_each_tick, &self.tick) {
            (OfEachTick::Nothing, Some((tick, _))) => *tick..=*tick,
            _ => 1..=u32::MAX,
        }
    }
}

/// A place in [`Trace::texts`].
pub type TextId = u32;

/// One run of one line of the script's own.
#[derive(Clone, Debug)]
pub struct Step {
    pub tick: u32,
    /// Among all the steps of its tick.
    pub number: u32,
    pub file: TextId,
    pub function: TextId,
    pub line: u32,
    /// It is larger inside a call.
    pub depth: u32,
    /// Until the next step, or the end of the tick.
    pub fuel: u64,
    /// Each name and value, as before the line ran. `None` if there was no room for them.
    pub variables: Option<Vec<[TextId; 2]>>,
    /// To the game, each with its answer if it had one.
    pub calls: Vec<(TextId, Option<TextId>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each is there once. They are the bot's own text.
    pub texts: Vec<String>,
    pub steps: Vec<Step>,
    /// By tick, how many steps it had in all.
    pub totals: BTreeMap<u32, u32>,
    /// The first tick of which a step that was asked for is missing.
    pub cut_at: Option<u32>,
    /// How far the match was played, and the bot's fuel up to there.
    pub ticks_played: u32,
    pub fuel_used: u64,
}

/// Builds a [`Trace`] as the runtime reports.
pub(crate) struct Tracer {
    watch: Watch,
    trace: Trace,
    ids: HashMap<String, TextId>,
    bytes: usize,
    /// The last one that the runtime named, with its file and its function.
    place: (Vec<u8>, [TextId; 2]),
    /// By file and line, the last tick in which it ran.
    last_run: HashMap<(TextId, u32), u32>,
    /// The fuel at the start of the last step that was kept, until that step ends.
    fuel_before: Option<i64>,
    /// The lines that are under way, outermost first: each depth, and its step if that takes calls.
    open: Vec<(u32, Option<usize>)>,
}

impl Tracer {
    pub(crate) fn new(watch: Watch) -> Self {
        Tracer {
            watch,
            trace: Trace::default(),
            ids: HashMap::new(),
            bytes: 0,
            place: Default::default(),
            last_run: HashMap::new(),
            fuel_before: None,
            open: Vec::new(),
        }
    }

    pub(crate) fn finish(self, ticks_played: u32, fuel_used: u64) -> Trace {
        Trace { ticks_played, fuel_used, ..self.trace }
    }

    fn id_of(&mut self, text: &str) -> TextId {
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let id = self.trace.texts.len() as TextId;
        self.bytes += text.len();
        self.trace.texts.push(text.into());
        self.ids.insert(text.into(), id);
        id
    }

    /// With the fuel that is left.
    pub(crate) fn end_step(&mut self, fuel: i64) {
        if let Some((before, step)) = self.fuel_before.take().zip(self.trace.steps.last_mut()) {
            step.fuel = (before.max(0) - fuel.max(0)).max(0) as u64;
        }
    }

    /// Says whether its variables and calls are wanted.
    pub(crate) fn begin_step(
        &mut self,
        tick: u32,
        place: &[u8],
        line: u32,
        depth: u32,
        fuel: i64,
    ) -> bool {
        self.end_step(fuel);
        self.open.truncate(self.open.partition_point(|&(outer, _)| outer < depth));
        self.open.push((depth, None));
        if !self.watch.ticks().contains(&tick) {
            return false;
        }
        let total = self.trace.totals.entry(tick).or_default();
        let number = std::mem::replace(total, total.saturating_add(1));
        if self.place.0 != place {
            let text = String::from_utf8_lossy(place);
            let (file, function) = text.split_once('\n').unwrap_or_default();
            self.place = (place.into(), [self.id_of(file), self.id_of(function)]);
        }
        let [file, function] = self.place.1;
        let is_asked = self
            .watch
            .tick
            .as_ref()
            .is_some_and(|(own, steps)| *own == tick && steps.contains(&number));
        let mut is_first = || self.last_run.insert((file, line), tick) != Some(tick);
        let is_sampled = match &self.watch.of_each_tick {
            OfEachTick::Nothing => false,
            OfEachTick::Line(at) => {
                at.line == line && at.file == self.trace.texts[file as usize] && is_first()
            }
            OfEachTick::Steps(count) => is_first() || number < *count,
        };
        if !is_asked && (!is_sampled || self.trace.steps.len() >= MAX_STEPS) {
            self.trace.cut_at = self.trace.cut_at.or(is_sampled.then_some(tick));
            return false;
        }
        let has_room = self.bytes < if is_asked { MAX_BYTES_WITH_TICK } else { MAX_BYTES };
        let variables = has_room.then(Vec::new);
        *self.open.last_mut().expect("it was just added") =
            (depth, has_room.then_some(self.trace.steps.len()));
        self.trace.steps.push(Step {
            tick,
            number,
            file,
            function,
            line,
            depth,
            fuel: 0,
            variables,
            calls: Vec::new(),
        });
        self.fuel_before = Some(fuel);
        has_room
    }

    pub(crate) fn add_variable(&mut self, name: &str, value: &str) {
        let pair = [self.id_of(name), self.id_of(value)];
        self.bytes += BYTES_A_VARIABLE;
        self.trace
            .steps
            .last_mut()
            .into_iter()
            .flat_map(|step| &mut step.variables)
            .for_each(|all| all.push(pair));
    }

    /// A line goes on after the functions that it called. Says whether its calls are wanted.
    pub(crate) fn go_on_at(&mut self, depth: u32) -> bool {
        self.open.truncate(self.open.partition_point(|&(outer, _)| outer <= depth));
        self.open_step().is_some()
    }

    fn open_step(&mut self) -> Option<&mut Step> {
        self.trace.steps.get_mut(self.open.last()?.1?)
    }

    pub(crate) fn add_call(&mut self, call: &str) {
        if self.open_step().is_some_and(|step| step.calls.len() < MAX_CALLS_A_STEP) {
            let id = self.id_of(call);
            self.open_step().into_iter().for_each(|step| step.calls.push((id, None)));
        } else if let Some((_, step)) = self.open.last_mut() {
            *step = None;
        }
    }

    pub(crate) fn add_answer(&mut self, answer: &str) {
        let id = self.id_of(answer);
        let call = self.open_step().and_then(|step| step.calls.last_mut());
        call.into_iter().for_each(|(_, answer)| *answer = Some(id));
    }
}
