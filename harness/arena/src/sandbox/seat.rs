//! One bot in one match: starting it, running it and pausing it.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use anyhow::{Context as _, Result, bail};
use tank_games::{Fault, LogLine, Seed};
use wasmtime::Error;

use super::board::Fields;
use super::fault::{self, Halt, MustPause, fault};
use super::host::{Host, Mailbox, Pause, Player};
use super::instance::{Entry, Instance, poll_once};
use super::{Mode, Program, Sandbox, THREAD};
use crate::Bot;

const START_UP_FUEL: i64 = 10_000_000;

/// Why a bot stopped running.
#[derive(Debug)]
pub enum Stop {
    /// Its entry point returned, or an import halted it.
    Returned,
    /// It is paused in an import.
    Waiting,
    /// It is paused for want of fuel.
    OutOfFuel,
    /// It must not be run again.
    Faulted(Box<Fault>),
}

/// A call that can pause. It owns the instance until it ends.
type Running<P> = Pin<Box<dyn Future<Output = (Box<Instance<P>>, wasmtime::Result<i64>)> + Send>>;

pub struct Seat<P: 'static> {
    seat: usize,
    program: Arc<Program>,
    /// `None` while a call is paused.
    instance: Option<Box<Instance<P>>>,
    paused: Option<(Running<P>, Box<Host<P>>)>,
    mailbox: Mailbox<P>,
}

impl<P: Player> Seat<P> {
    /// Takes an instance that is as good as new, and runs its start-up, which may fault.
    ///
    /// Call [`Sandbox::make_room`] before a match's first seat.
    pub fn start(
        sandbox: &Sandbox,
        bot: &Bot,
        seat: usize,
        seed: &Seed,
        player: P,
        recording: bool,
    ) -> Result<(Self, Option<Fault>)> {
        let direct = THREAD.get().is_some() && !bot.program.pauses.load(Relaxed);
        let mode = if direct { Mode::Direct } else { Mode::Pausable };
        let host = Host::new(player, seat, seed, recording, sandbox.memory_mib);
        let kept = sandbox.shelf().and_then(|shelf| shelf.take::<P>(&bot.program));
        let (program, (instance, set_up)) = match kept.filter(|(_, kept)| kept.mode == mode) {
            Some((program, mut instance)) => {
                let reset = instance.reset(host);
                (program, (instance, reset))
            }
            None => {
                let linked = sandbox.link::<P>(&bot.program, mode)?;
                (Arc::clone(&bot.program), Instance::new(linked, &bot.program, mode, host))
            }
        };
        let mailbox = Arc::clone(&instance.store.data().mailbox);
        let mut this = Seat { seat, program, instance: Some(instance), paused: None, mailbox };
        let stop = match set_up {
            Ok(()) => this.start_up(),
            Err(error) => this.explain(error),
        };
        match stop.with_context(|| format!("could not start {}", bot.name()))? {
            Stop::Faulted(fault) => Ok((this, Some(*fault))),
            _ => Ok((this, None)),
        }
    }

    fn start_up(&mut self) -> Result<Stop> {
        let mut stop = Stop::Returned;
        if self.idle()?.needs_start_up() {
            self.host().prepare_start_up();
            stop = self.enter(Entry::StartUp, START_UP_FUEL)?;
            self.host().fuel_left = 0;
            // Only through an import can one match's start-up differ from another's.
            if matches!(stop, Stop::Returned) && !self.host().has_called_import() {
                self.idle()?.keep_start_up();
            }
        }
        if let Some(instance) = &self.instance {
            instance.share_snapshot(&self.program);
        }
        Ok(stop)
    }

    /// Ends the bot's match, and gives its log. The thread keeps the instance if it can serve again.
    pub fn finish(mut self, sandbox: &Sandbox) -> Result<Vec<LogLine>> {
        let log = self.host().log.take();
        if let Some(shelf) = sandbox.shelf() {
            self.halt()?;
            if let Some(mut instance) = self.instance
                && instance.can_be_reset()
            {
                shelf.put(self.program, instance);
            }
        }
        Ok(log)
    }

    fn idle(&mut self) -> Result<&mut Instance<P>> {
        self.instance.as_deref_mut().context("a bot paused where it cannot")
    }

    #[inline]
    fn host(&mut self) -> &mut Host<P> {
        match (&mut self.instance, &mut self.paused) {
            (Some(instance), _) => instance.host(),
            (None, Some((_, host))) => host,
            (None, None) => unreachable!("a seat is idle or paused"),
        }
    }

    #[inline]
    pub fn player(&mut self) -> &mut P {
        &mut self.host().player
    }

    #[inline]
    pub fn player_and_board(&mut self) -> (&mut P, Option<Fields<'_>>) {
        self.host().player_and_board()
    }

    /// What the last run left of its fuel. Below zero, it is a debt.
    #[inline]
    pub fn fuel_left(&mut self) -> i64 {
        self.host().fuel_left
    }

    /// Goes on with the paused call, or else calls the entry point.
    ///
    /// Where the player can pause, this may fail with [`MustPause`]: then play the match again.
    #[inline]
    pub fn run(&mut self, fuel: i64) -> Result<Stop> {
        self.enter(Entry::Play, fuel)
    }

    #[inline(always)]
    fn enter(&mut self, entry: Entry, fuel: i64) -> Result<Stop> {
        let result = match &mut self.instance {
            Some(instance) if instance.mode == Mode::Direct => instance.call(entry, fuel),
            _ => match self.run_pausable(entry, fuel) {
                Poll::Ready(result) => result,
                Poll::Pending if self.host().pause == Pause::Waiting => return Ok(Stop::Waiting),
                Poll::Pending => return Ok(Stop::OutOfFuel),
            },
        };
        match result {
            Ok(left) if left >= 0 || self.player().can_pause() => {
                self.host().fuel_left = left;
                Ok(Stop::Returned)
            }
            // The last stretch before a return runs unchecked, and here no later tick can pay for it.
            Ok(_) => self.explain(fault(fault::OUT_OF_FUEL)),
            Err(error) => self.explain(error),
        }
    }

    fn run_pausable(&mut self, entry: Entry, fuel: i64) -> Poll<wasmtime::Result<i64>> {
        let mut running: Running<P> = match self.paused.take() {
            Some((running, mut host)) => {
                host.fuel_left = fuel;
                *self.mailbox.lock().expect("a swap cannot panic") = Some(host);
                running
            }
            None => {
                let mut instance = self.instance.take().expect("a seat is idle or paused");
                Box::pin(async move {
                    let result = instance.call_async(entry, fuel).await;
                    (instance, result)
                })
            }
        };
        let Poll::Ready((instance, result)) = poll_once(running.as_mut()) else {
            let host = self.mailbox.lock().expect("a swap cannot panic").take();
            self.paused =
                Some((running, host.expect("a bot hands over its host before it pauses")));
            return Poll::Pending;
        };
        self.instance = Some(instance);
        Poll::Ready(result)
    }

    /// Ends the paused call, if there is one, and gives the error that tells where it stood.
    fn halt(&mut self) -> Result<Option<Error>> {
        let Some((_, host)) = &mut self.paused else { return Ok(None) };
        host.pause = Pause::ForGood;
        match self.run_pausable(Entry::Play, 0) {
            Poll::Ready(Err(error)) if error.is::<Halt>() => Ok(Some(error)),
            _ => bail!("a paused bot did not halt"),
        }
    }

    #[cold]
    fn explain(&mut self, error: Error) -> Result<Stop> {
        if error.is::<MustPause>() {
            self.program.pauses.store(true, Relaxed);
            return Err(MustPause.into());
        }
        if let (Some(global), Some(instance)) = (self.host().handles.fuel, &mut self.instance) {
            instance.host().fuel_left = global.get(&mut instance.store).unwrap_i64();
        }
        if error.is::<Halt>() {
            return Ok(Stop::Returned);
        }
        let Some(message) = fault::message_of(&error) else { return Err(error.into()) };
        let backtrace = fault::backtrace_of(&error, &self.program.wasm);
        let tick = self.player().tick();
        Ok(Stop::Faulted(Box::new(Fault { seat: self.seat, tick, message, backtrace })))
    }
}
