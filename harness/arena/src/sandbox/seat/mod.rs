//! One bot in one match: starting it, running it and pausing it.

mod script;
mod watch;

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use anyhow::{Context as _, Result, bail};
use tank_admission::board::BoardField;
use tank_admission::runtime::Step;
use tank_games::{Fault, LogLine, Seed};
use wasmtime::Error;

use super::engines::Engines;
use super::fault::{self, Halt, MustPause, fault};
use super::host::{Host, Mailbox, Pause};
use super::imports::GameImports;
use super::instance::{Entry, Instance, poll_once};
use super::program::{Mode, Program};
use super::threads::THREAD;
use crate::stopwatch::Lap;
use crate::{Bot, lock};

/// Why a bot stopped running.
#[derive(Debug)]
pub(crate) enum Stop {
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

pub(crate) struct Seat<P: 'static> {
    seat: usize,
    program: Arc<Program>,
    /// The program's, at hand for each tick.
    fuel_factor: i64,
    is_recording: bool,
    /// `None` while a call is paused.
    instance: Option<Box<Instance<P>>>,
    paused: Option<(Running<P>, Box<Host<P>>)>,
    mailbox: Mailbox<P>,
}

impl<P: GameImports> Seat<P> {
    /// Takes an instance that is as good as new, and runs its start-up, which may fault.
    ///
    /// Call [`Engines::make_room`] before a match's first seat.
    pub(crate) fn start(
        engines: &Engines,
        bot: &Bot,
        seat: usize,
        seed: &Seed,
        player: P,
        recording: bool,
    ) -> Result<(Self, Option<Fault>)> {
        let lap = Lap::begin();
        let direct = THREAD.get().is_some() && !bot.program.pauses.load(Relaxed);
        let mode = if direct { Mode::Direct } else { Mode::Pausable };
        let host = Host::new(player, seat, seed, recording, engines.memory_mib);
        let kept = engines.shelf().and_then(|shelf| shelf.take::<P>(&bot.program));
        let (program, (instance, set_up)) = match kept.filter(|(_, kept)| kept.mode == mode) {
            Some((program, mut instance)) => {
                let reset = instance.reset(host);
                (program, (instance, reset))
            }
            None => {
                let linked = engines.link::<P>(&bot.program.compiled, mode)?;
                (Arc::clone(&bot.program), Instance::new(linked, &bot.program, mode, host))
            }
        };
        let mailbox = Arc::clone(&instance.store.data().mailbox);
        let mut this = Seat {
            seat,
            fuel_factor: program.fuel_factor,
            program,
            is_recording: recording,
            instance: Some(instance),
            paused: None,
            mailbox,
        };
        let stop = match set_up {
            Ok(()) => this.start_up(),
            Err(error) => this.explain(error).map(|(stop, _)| stop),
        };
        lap.end(seat);
        match stop.with_context(|| format!("could not start {}", bot.name()))? {
            Stop::Faulted(fault) => Ok((this, Some(*fault))),
            _ => Ok((this, None)),
        }
    }

    fn start_up(&mut self) -> Result<Stop> {
        let (mut stop, fuel) = (Stop::Returned, self.program.start_up_fuel);
        if self.program.script.is_some() {
            self.host().prepare_start_up();
            return Ok(self.enter(Entry::Runtime(Step::StartMatch), fuel)?.0);
        }
        if self.idle()?.needs_start_up() {
            self.host().prepare_start_up();
            (stop, _) = self.enter(Entry::StartUp, fuel)?;
            // Only through an import can one match's start-up differ from another's.
            let host = self.host();
            let called_import = host.was_called || host.is_set(BoardField::Served);
            if matches!(stop, Stop::Returned) && !called_import {
                self.idle()?.keep_as_origin(true);
            }
        }
        if let Some(instance) = &self.instance {
            instance.share_snapshot(&self.program);
        }
        Ok(stop)
    }

    /// Ends the bot's match, and gives its log. The thread keeps the instance if it can serve again.
    pub(crate) fn finish(mut self, engines: &Engines) -> Result<Vec<LogLine>> {
        let log = self.host().log.take();
        if let Some(shelf) = engines.shelf() {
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
    pub(crate) fn host(&mut self) -> &mut Host<P> {
        match (&mut self.instance, &mut self.paused) {
            (Some(instance), _) => instance.host(),
            (None, Some((_, host))) => host,
            (None, None) => unreachable!("a seat is idle or paused"),
        }
    }

    #[inline]
    pub(crate) fn player(&mut self) -> &mut P {
        &mut self.host().player
    }

    /// Bytes that are equal at two moments of a match only if the instance is. `None` while it is
    /// paused, and if it has changed too much or in ways that the host cannot see.
    pub(crate) fn changes(&mut self) -> Option<Vec<u8>> {
        self.instance.as_mut()?.changes()
    }

    /// Goes on with the paused call, or else calls the entry point. Gives what is left of the fuel
    /// too; below zero, that is a debt.
    ///
    /// Where the player can pause, this may fail with [`MustPause`]: then play the match again.
    #[inline(always)]
    pub(crate) fn run(&mut self, fuel: i64) -> Result<(Stop, i64)> {
        let lap = Lap::begin();
        let ran = self.enter(Entry::Play, fuel);
        lap.end(self.seat);
        ran
    }

    #[inline(always)]
    fn enter(&mut self, entry: Entry, fuel: i64) -> Result<(Stop, i64)> {
        let factor = self.fuel_factor;
        let (stop, left) = self.enter_module(entry, fuel * factor)?;
        // A division takes as long as the rest of a small bot's tick.
        Ok((stop, if factor == 1 { left } else { left.div_euclid(factor) }))
    }

    /// With fuel as the module counts it.
    #[inline(always)]
    fn enter_module(&mut self, entry: Entry, fuel: i64) -> Result<(Stop, i64)> {
        let result = match &mut self.instance {
            Some(instance) if instance.mode == Mode::Direct => instance.call(entry, fuel),
            _ => match self.run_pausable(entry, fuel) {
                Poll::Ready(result) => result,
                Poll::Pending => {
                    let Host { pause, fuel_left, .. } = *self.host();
                    let stop =
                        if pause == Pause::Waiting { Stop::Waiting } else { Stop::OutOfFuel };
                    return Ok((stop, fuel_left));
                }
            },
        };
        match result {
            Ok(left) if left >= 0 || self.player().can_pause() => Ok((Stop::Returned, left)),
            // The last stretch before a return runs unchecked, and here no later tick can pay for it.
            Ok(_) => self.explain(fault(fault::OUT_OF_FUEL)),
            Err(error) => self.explain(error),
        }
    }

    fn run_pausable(&mut self, entry: Entry, fuel: i64) -> Poll<wasmtime::Result<i64>> {
        let mut running: Running<P> = match self.paused.take() {
            Some((running, mut host)) => {
                host.fuel_left = fuel;
                *lock(&self.mailbox) = Some(host);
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
            let host = lock(&self.mailbox).take();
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

    /// A fault of this bot, in the tick and at the line where it stands.
    pub(crate) fn fault(&mut self, message: String, backtrace: Vec<String>) -> Fault {
        let (tick, location) = (self.player().tick(), self.host().location.take());
        let variables = std::mem::take(&mut self.host().variables);
        Fault { seat: self.seat, tick, message, backtrace, location, variables }
    }

    /// Ends the paused call, if there is one. Gives the place where it stood, and its backtrace.
    pub(crate) fn halt_and_locate(&mut self) -> Result<(Option<String>, Vec<String>)> {
        Ok(match self.halt()? {
            None => (None, Vec::new()),
            Some(_) if self.program.script.is_some() => {
                let calls = self.script_calls()?;
                self.describe_script()?;
                (calls.first().cloned(), calls)
            }
            Some(at) => {
                let wasm = &self.program.compiled.wasm;
                (fault::innermost_function(&at, wasm), fault::backtrace_of(&at, wasm))
            }
        })
    }

    #[cold]
    fn explain(&mut self, error: Error) -> Result<(Stop, i64)> {
        if error.is::<MustPause>() {
            self.program.pauses.store(true, Relaxed);
            return Err(MustPause.into());
        }
        let instance = self.idle()?;
        let fuel = instance.host().handles.fuel;
        let left = fuel.map_or(0, |global| global.get(&mut instance.store).unwrap_i64());
        if error.is::<Halt>() {
            return Ok((Stop::Returned, left));
        }
        let Some(message) = fault::message_of(&error) else { return Err(error.into()) };
        let (message, backtrace) = match self.program.script {
            Some(_) => self.explain_script(message)?,
            None => (message, fault::backtrace_of(&error, &self.program.compiled.wasm)),
        };
        Ok((Stop::Faulted(Box::new(self.fault(message, backtrace))), left))
    }
}
