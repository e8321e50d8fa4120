//! Shows how a long use case is going.

use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tank_core::message::Message;
use tank_core::progress::Progress;
use tank_core::text::{grouped, rough_duration};

use super::flags::with_flags;
use super::output;

/// Off a terminal, as in a cluster job's log, a line takes the place of the bar.
const FIRST_LOG_AFTER: Duration = Duration::from_secs(5);
const LOG_EVERY: Duration = Duration::from_secs(30);
const REDRAW_EVERY: Duration = Duration::from_millis(250);
const UNPOISONED: &str = "nothing panics while holding the bar";

/// For work that has no units. It is mostly over at once, but a large bot takes seconds to compile.
pub(crate) fn while_busy<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _shown = spinner(doing);
    work()
}

fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed} so far ");
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let spinner = spinner.with_style(style.expect("the template is valid")).with_message(doing);
    keep_drawing(&spinner);
    spinner
}

/// So that a bar shows, and its estimate moves, while one unit takes long.
fn keep_drawing(bar: &ProgressBar) {
    if !bar.is_hidden() {
        bar.enable_steady_tick(REDRAW_EVERY);
    }
}

/// A bar with a time estimate for each step, which is gone when the step ends.
pub(crate) struct Terminal {
    bar: RwLock<ProgressBar>,
    next_log: Mutex<Instant>,
    /// When the work began, and how long it may take.
    time_limit: Option<(Instant, Duration)>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        Terminal {
            bar: RwLock::new(ProgressBar::hidden()),
            next_log: Mutex::new(Instant::now() + FIRST_LOG_AFTER),
            time_limit: None,
        }
    }

    pub(crate) fn with_time_limit(limit: Duration) -> Self {
        Terminal { time_limit: Some((Instant::now(), limit)), ..Terminal::new() }
    }

    fn log(&self, bar: &ProgressBar) {
        let Ok(mut next_log) = self.next_log.try_lock() else { return };
        let (done, total) = (bar.position(), bar.length());
        if Instant::now() >= *next_log && (1..total.unwrap_or(u64::MAX)).contains(&done) {
            *next_log = Instant::now() + LOG_EVERY;
            let (count, units) = (grouped(done), bar.message());
            output::note(match total {
                None => format!("{count} {units} so far; it stops as soon as it knows"),
                Some(total) => {
                    let left = bar.elapsed().mul_f64((total - done) as f64 / done as f64);
                    format!(
                        "{count} of {} {units}, about {} left",
                        grouped(total),
                        rough_duration(left)
                    )
                }
            });
        }
    }
}

impl Progress for Terminal {
    fn begin(&self, total: u64, units: &'static str) {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left ");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
        keep_drawing(&bar);
        *self.bar.write().expect(UNPOISONED) = bar.with_message(units);
    }

    fn begin_up_to(&self, _most: u64, units: &'static str) {
        let style = ProgressStyle::with_template("{spinner} {human_pos} {msg} in {elapsed} ");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        keep_drawing(&bar);
        *self.bar.write().expect(UNPOISONED) = bar.with_message(units);
    }

    fn begin_uncounted(&self, doing: &'static str) {
        *self.bar.write().expect(UNPOISONED) = spinner(doing);
    }

    fn advance(&self, units: u64) {
        let bar = self.bar.read().expect(UNPOISONED);
        bar.inc(units);
        if bar.is_hidden() {
            self.log(&bar);
        }
    }

    fn end(&self) {
        self.bar.read().expect(UNPOISONED).finish_and_clear();
    }

    fn time_used(&self) -> Option<f64> {
        self.time_limit.map(|(began, limit)| began.elapsed().div_duration_f64(limit))
    }

    fn note(&self, message: Message) {
        self.bar.read().expect(UNPOISONED).suspend(|| output::note(with_flags(&message)));
    }

    fn warn(&self, message: Message) {
        self.bar.read().expect(UNPOISONED).suspend(|| output::warn(with_flags(&message)));
    }
}
