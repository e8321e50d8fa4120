//! One instance of a bot, for one match.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

use anyhow::{Context as _, Result};
use tank_admission::metered;
use tank_games::{Fault, LogLine, Seed, Stream};
use wasmtime::{Error, Instance, Store, TypedFunc};

use super::fault::{self, Halt, MustPause, fault};
use super::host::{Clock, Host, Limits, Mailbox, Pause, Player, Slot};
use super::log::Log;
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

/// Takes the fuel to run on, and returns what is left.
type EntryPoint = TypedFunc<i64, i64>;
/// A call that can pause. It owns the store until it ends.
type Running<P> =
    Pin<Box<dyn Future<Output = (Store<Slot<P>>, Arc<EntryPoint>, wasmtime::Result<i64>)> + Send>>;

pub struct Seat<P: 'static> {
    seat: usize,
    program: Arc<Program>,
    mode: Mode,
    /// `None` while a call is paused.
    store: Option<Store<Slot<P>>>,
    paused: Option<(Running<P>, Box<Host<P>>)>,
    mailbox: Mailbox<P>,
    /// `None` if the instance could not be set up, and while a call is paused.
    entry: Option<Arc<EntryPoint>>,
}

impl<P: Player> Seat<P> {
    /// Makes a fresh instance and runs its start-up, which may fault.
    pub fn start(
        sandbox: &Sandbox,
        bot: &Bot,
        seat: usize,
        seed: &Seed,
        player: P,
        recording: bool,
    ) -> Result<(Self, Option<Fault>)> {
        let program = Arc::clone(&bot.program);
        let direct = THREAD.get().is_some() && !program.pauses.load(Relaxed);
        let mode = if direct { Mode::Direct } else { Mode::Pausable };
        let host = Host {
            player,
            random: seed.rng(Stream::Bot { seat }),
            log: Log::new(seat, recording),
            clock: Clock::default(),
            fuel_left: 0,
            pause: Pause::Waiting,
            fuel_global: None,
            memory: None,
            limits: Limits { memory_bytes: (sandbox.memory_mib as usize) << 20 },
        };
        let mailbox = Mailbox::default();
        let slot = Slot { host: Some(Box::new(host)), mailbox: Arc::clone(&mailbox) };
        let linked = sandbox.link::<P>(&program, mode)?;
        let mut store = Store::new(linked.module().engine(), slot);
        store.limiter(|slot| &mut slot.host().limits);

        let instance = match mode {
            Mode::Direct => linked.instantiate(&mut store),
            Mode::Pausable => match poll_once(pin!(linked.instantiate_async(&mut store))) {
                Poll::Ready(instance) => instance,
                Poll::Pending => anyhow::bail!("instantiation paused"),
            },
        };
        let entries = instance.and_then(|instance| set_up(&mut store, instance, &program));
        let mut this =
            Seat { seat, program, mode, store: Some(store), paused: None, mailbox, entry: None };
        let fault = match this
            .start_up(entries)
            .with_context(|| format!("could not start {}", bot.name()))?
        {
            Stop::Faulted(fault) => Some(*fault),
            _ => None,
        };
        Ok((this, fault))
    }

    fn start_up(
        &mut self,
        entries: wasmtime::Result<(Option<EntryPoint>, EntryPoint)>,
    ) -> Result<Stop> {
        let (start_up, entry) = match entries {
            Ok(entries) => entries,
            Err(error) => return self.explain(error),
        };
        let mut stop = Stop::Returned;
        if let Some(start_up) = start_up {
            self.entry = Some(Arc::new(start_up));
            stop = self.run(START_UP_FUEL)?;
        }
        self.entry = Some(Arc::new(entry));
        self.host().fuel_left = 0;
        Ok(stop)
    }

    #[inline]
    fn host(&mut self) -> &mut Host<P> {
        match (&mut self.store, &mut self.paused) {
            (Some(store), _) => store.data_mut().host(),
            (None, Some((_, host))) => host,
            (None, None) => unreachable!("a seat is idle or paused"),
        }
    }

    #[inline]
    pub fn player(&mut self) -> &mut P {
        &mut self.host().player
    }

    /// What the last run left of its fuel. Below zero, it is a debt.
    #[inline]
    pub fn fuel_left(&mut self) -> i64 {
        self.host().fuel_left
    }

    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.host().log.take()
    }

    /// Goes on with the paused call, or else calls the entry point.
    ///
    /// Where the player can pause, this may fail with [`MustPause`]: then play the match again.
    #[inline]
    pub fn run(&mut self, fuel: i64) -> Result<Stop> {
        let result = match (self.mode, &mut self.store, &self.entry) {
            (Mode::Direct, Some(store), Some(entry)) => entry.call(store, fuel),
            _ => match self.run_pausable(fuel)? {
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

    fn run_pausable(&mut self, fuel: i64) -> Result<Poll<wasmtime::Result<i64>>> {
        let mut running: Running<P> = match self.paused.take() {
            Some((running, mut host)) => {
                host.fuel_left = fuel;
                *self.mailbox.lock().expect("a swap cannot panic") = Some(host);
                running
            }
            None => {
                let entry = self.entry.take().context("a bot that faulted was run again")?;
                let mut store = self.store.take().expect("a seat is idle or paused");
                Box::pin(async move {
                    let result = entry.call_async(&mut store, fuel).await;
                    (store, entry, result)
                })
            }
        };
        let Poll::Ready((store, entry, result)) = poll_once(running.as_mut()) else {
            let host = self.mailbox.lock().expect("a swap cannot panic").take();
            self.paused =
                Some((running, host.expect("a bot hands over its host before it pauses")));
            return Ok(Poll::Pending);
        };
        (self.store, self.entry) = (Some(store), Some(entry));
        Ok(Poll::Ready(result))
    }

    #[cold]
    fn explain(&mut self, error: Error) -> Result<Stop> {
        if error.is::<MustPause>() {
            self.program.pauses.store(true, Relaxed);
            return Err(MustPause.into());
        }
        if let (Some(global), Some(store)) = (self.host().fuel_global, &mut self.store) {
            self.host().fuel_left = global.get(store).unwrap_i64();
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

/// Fills the bot's memory, and finds its start-up, if it has one, and its entry point.
fn set_up<P: Player>(
    store: &mut Store<Slot<P>>,
    instance: Instance,
    program: &Program,
) -> wasmtime::Result<(Option<EntryPoint>, EntryPoint)> {
    if let Some(memory) = instance.get_memory(&mut *store, metered::ANY_MEMORY) {
        for segment in &program.data {
            memory
                .write(&mut *store, segment.address as usize, &program.wasm[segment.source.clone()])
                .map_err(|_| fault("trap: a data segment lies outside the bot's memory"))?;
        }
    }
    let fuel_global = instance.get_global(&mut *store, metered::FUEL);
    let memory = instance.get_memory(&mut *store, metered::MEMORY);
    let host = store.data_mut().host();
    (host.fuel_global, host.memory) = (fuel_global, memory);

    let start_up = instance.get_func(&mut *store, metered::START_UP);
    let start_up = start_up.map(|function| function.typed(&*store)).transpose()?;
    Ok((start_up, instance.get_typed_func(store, P::GAME.entry_point())?))
}

/// Nothing here waits on the outside world, so there is nothing for a waker to do.
fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}
