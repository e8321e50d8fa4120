//! One instance of a bot: how it is made, and how it is made as good as new for another match.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use tank_admission::metered;
use tank_admission::runtime::Step;
use wasmtime::{InstancePre, Result, Store, TypedFunc, bail, error::Context as _};

use super::board::Board;
use super::fault::fault;
use super::host::{BotStore, Handles, Host, Mailbox, Player, StoreData};
use super::pool_wait::PoolWait;
use super::program::{Compiled, Mode, Program};
use super::snapshot::Snapshot;
use super::state::InstanceState;

/// Takes the fuel to run on, and returns what is left.
type Function = TypedFunc<i64, i64>;

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    StartUp,
    Play,
    Runtime(Step),
}

pub(crate) struct Instance<P: 'static> {
    pub store: BotStore<P>,
    pub mode: Mode,
    /// There is no function if the instance could not be set up.
    start_up: Option<Function>,
    play: Option<Function>,
    /// By [`Step`], for a script.
    steps: Vec<Function>,
    /// What each match starts from; `None` if the instance serves only one.
    origin: Option<(InstanceState, Arc<Snapshot>)>,
}

impl<P: Player> Instance<P> {
    /// Gives the instance even if setting it up fails, since that may be the bot's own fault.
    pub(crate) fn new(
        linked: &InstancePre<StoreData<P>>,
        program: &Program,
        mode: Mode,
        host: Host<P>,
    ) -> (Box<Self>, Result<()>) {
        let data = StoreData { host: Some(Box::new(host)), mailbox: Mailbox::default() };
        let mut store = Store::new(linked.module().engine(), data);
        store.limiter(|data| data.host());
        let mut this = Box::new(Instance {
            store,
            mode,
            start_up: None,
            play: None,
            steps: Vec::new(),
            origin: None,
        });
        let result = this.set_up(linked, program);
        (this, result)
    }

    fn instantiate(&mut self, linked: &InstancePre<StoreData<P>>) -> Result<wasmtime::Instance> {
        let (store, mut wait) = (&mut self.store, PoolWait::default());
        loop {
            let tried = match self.mode {
                Mode::Direct => linked.instantiate(&mut *store),
                Mode::Pausable => match poll_once(pin!(linked.instantiate_async(&mut *store))) {
                    Poll::Ready(tried) => tried,
                    Poll::Pending => bail!("instantiation paused"),
                },
            };
            if !wait.should_retry(&tried) {
                return tried;
            }
        }
    }

    fn set_up(&mut self, linked: &InstancePre<StoreData<P>>, program: &Program) -> Result<()> {
        let instance = self.instantiate(linked)?;
        let store = &mut self.store;
        let board = instance.get_memory(&mut *store, metered::BOARD);
        store.data_mut().host().handles = Handles {
            fuel: instance.get_global(&mut *store, metered::FUEL),
            fuel_factor: program.fuel_factor,
            memory: instance.get_memory(&mut *store, metered::MEMORY),
            // SAFETY: the handles stay with this store, in it or beside its paused call, and a
            // `Host` can be reached only from an import or between two runs of the bot.
            board: board.map(|memory| unsafe { Board::new(memory, &*store) }),
            sources: program.script.clone(),
        };
        let start_up = instance.get_func(&mut *store, metered::START_UP);
        let start_up = start_up.map(|function| function.typed(&*store)).transpose()?;
        let mut function = |name| instance.get_typed_func(&mut *store, name);
        let play = P::GAME.map(|game| function(game.entry_point())).transpose()?;
        let steps = Step::ALL.iter().filter(|_| program.script.is_some());
        let steps = steps.map(|step| function(step.name())).collect::<Result<_>>()?;

        let memory = instance.get_memory(&mut *store, metered::ANY_MEMORY);
        let variables =
            program.compiled.variables.iter().map(|name| instance.get_global(&mut *store, name));
        let variables = variables.collect::<Option<_>>().context("a variable is missing")?;
        let state = InstanceState { memory, variables };
        if let Some(snapshot) = program.origin() {
            state.load(store, &snapshot)?;
            self.origin = Some((state, snapshot));
        } else {
            write_data(store, &state, &program.compiled)?;
            if program.compiled.can_be_undone {
                let snapshot = state.save(store, None, false);
                self.origin = Some((state, Arc::new(snapshot)));
            }
        }
        (self.start_up, self.play, self.steps) = (start_up, play, steps);
        Ok(())
    }

    #[inline]
    pub(crate) fn host(&mut self) -> &mut Host<P> {
        self.store.data_mut().host()
    }

    pub(crate) fn needs_start_up(&self) -> bool {
        self.start_up.is_some()
            && self.origin.as_ref().is_none_or(|(_, snapshot)| !snapshot.has_started)
    }

    /// Later matches start from here. Only for what no match can have changed.
    pub(crate) fn keep_as_origin(&mut self, has_started: bool) -> Option<Arc<Snapshot>> {
        let (state, snapshot) = self.origin.as_mut()?;
        *snapshot = Arc::new(state.save(&mut self.store, Some(snapshot), has_started));
        state.clear_marks(&mut self.store);
        Some(Arc::clone(snapshot))
    }

    pub(crate) fn origin(&self) -> Option<&Snapshot> {
        self.origin.as_ref().map(|(_, snapshot)| &**snapshot)
    }

    /// Since it was as its origin.
    pub(crate) fn written_bytes(&mut self) -> usize {
        self.origin.as_ref().map_or(0, |(state, _)| state.written_bytes(&mut self.store))
    }

    pub(crate) fn share_snapshot(&self, program: &Program) {
        if let Some((_, snapshot)) = &self.origin {
            program.snapshot.offer(snapshot);
        }
    }

    pub(crate) fn changes(&mut self) -> Option<Vec<u8>> {
        self.origin.as_ref()?.0.changes(&mut self.store)
    }

    pub(crate) fn can_be_reset(&mut self) -> bool {
        let Some((state, snapshot)) = &self.origin else { return false };
        state.can_return_to(&mut self.store, snapshot)
    }

    /// Undoes the last match, and takes the next one's host in place of that one's.
    pub(crate) fn reset(&mut self, host: Host<P>) -> Result<()> {
        let handles = std::mem::take(&mut self.host().handles);
        *self.host() = Host { handles, ..host };
        let (state, snapshot) = self.origin.as_ref().context("this instance cannot be reset")?;
        state.return_to(&mut self.store, snapshot)
    }

    #[inline(always)]
    fn function(&mut self, entry: Entry) -> Result<(&Function, &mut BotStore<P>)> {
        let function = match entry {
            Entry::StartUp => self.start_up.as_ref(),
            Entry::Play => self.play.as_ref(),
            Entry::Runtime(step) => self.steps.get(step as usize),
        };
        let Some(function) = function else { bail!("a bot that faulted was run again") };
        Ok((function, &mut self.store))
    }

    /// In [`Mode::Direct`].
    #[inline(always)]
    pub(crate) fn call(&mut self, entry: Entry, fuel: i64) -> Result<i64> {
        let (function, store) = self.function(entry)?;
        function.call(store, fuel)
    }

    /// In [`Mode::Pausable`]. The first call takes its stack from the pool.
    pub(crate) async fn call_async(&mut self, entry: Entry, fuel: i64) -> Result<i64> {
        let (function, store) = self.function(entry)?;
        let mut wait = PoolWait::default();
        loop {
            let tried = function.call_async(&mut *store, fuel).await;
            if !wait.should_retry(&tried) {
                return tried;
            }
        }
    }
}

fn write_data<P>(store: &mut BotStore<P>, state: &InstanceState, module: &Compiled) -> Result<()> {
    let Some(memory) = state.memory else { return Ok(()) };
    for segment in &module.data {
        let (start, bytes) = (segment.address as usize, &module.wasm[segment.source.clone()]);
        memory
            .write(&mut *store, start, bytes)
            .map_err(|_| fault("trap: a data segment lies outside the bot's memory"))?;
        store.data_mut().host().handles.mark(start..start + bytes.len());
    }
    Ok(())
}

/// Nothing here waits on the outside world, so there is nothing for a waker to do.
pub(crate) fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}
