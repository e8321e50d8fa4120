//! One instance of a bot: how it is made, and how it is made as good as new for another match.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use tank_admission::metered;
use wasmtime::{InstancePre, Result, Store, TypedFunc, bail, error::Context as _};

use super::board::Board;
use super::fault::fault;
use super::host::{Handles, Host, Mailbox, Player, Slot};
use super::snapshot::{Snapshot, State};
use super::{Mode, Program};

/// Takes the fuel to run on, and returns what is left.
type Function = TypedFunc<i64, i64>;

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    StartUp,
    Play,
}

pub(crate) struct Instance<P: 'static> {
    pub store: Store<Slot<P>>,
    pub mode: Mode,
    /// By [`Entry`]. There is neither if the instance could not be set up.
    functions: [Option<Function>; 2],
    /// What each match starts from; `None` if the instance serves only one.
    origin: Option<(State, Arc<Snapshot>)>,
}

impl<P: Player> Instance<P> {
    /// Gives the instance even if setting it up fails, since that may be the bot's own fault.
    pub(crate) fn new(
        linked: &InstancePre<Slot<P>>,
        program: &Program,
        mode: Mode,
        host: Host<P>,
    ) -> (Box<Self>, Result<()>) {
        let slot = Slot { host: Some(Box::new(host)), mailbox: Mailbox::default() };
        let mut store = Store::new(linked.module().engine(), slot);
        store.limiter(|slot| &mut slot.host().limits);
        let mut this = Box::new(Instance { store, mode, functions: [None, None], origin: None });
        let result = this.set_up(linked, program);
        (this, result)
    }

    fn set_up(&mut self, linked: &InstancePre<Slot<P>>, program: &Program) -> Result<()> {
        let store = &mut self.store;
        let instance = match self.mode {
            Mode::Direct => linked.instantiate(&mut *store)?,
            Mode::Pausable => match poll_once(pin!(linked.instantiate_async(&mut *store))) {
                Poll::Ready(instance) => instance?,
                Poll::Pending => bail!("instantiation paused"),
            },
        };
        let board = instance.get_memory(&mut *store, metered::BOARD);
        store.data_mut().host().handles = Handles {
            fuel: instance.get_global(&mut *store, metered::FUEL),
            memory: instance.get_memory(&mut *store, metered::MEMORY),
            // SAFETY: the handles stay with this store, in it or beside its paused call, and a
            // `Host` can be reached only from an import or between two runs of the bot.
            board: board.map(|memory| unsafe { Board::new(memory, &*store) }),
        };
        let start_up = instance.get_func(&mut *store, metered::START_UP);
        let start_up = start_up.map(|function| function.typed(&*store)).transpose()?;
        let play = instance.get_typed_func(&mut *store, P::GAME.entry_point())?;

        let memory = instance.get_memory(&mut *store, metered::ANY_MEMORY);
        let variables = program.variables.iter().map(|name| instance.get_global(&mut *store, name));
        let variables = variables.collect::<Option<_>>().context("a variable is missing")?;
        let state = State { memory, variables };
        if let Some(snapshot) = program.snapshot.get() {
            state.load(store, snapshot)?;
            self.origin = Some((state, Arc::clone(snapshot)));
        } else {
            write_data(store, &state, program)?;
            if program.can_be_undone {
                let snapshot = state.save(store, false);
                self.origin = Some((state, Arc::new(snapshot)));
            }
        }
        self.functions = [start_up, Some(play)];
        Ok(())
    }

    #[inline]
    pub(crate) fn host(&mut self) -> &mut Host<P> {
        self.store.data_mut().host()
    }

    pub(crate) fn needs_start_up(&self) -> bool {
        self.functions[Entry::StartUp as usize].is_some()
            && self.origin.as_ref().is_none_or(|(_, snapshot)| !snapshot.has_started)
    }

    /// Later matches start from here. Only for a start-up that no match can have changed.
    pub(crate) fn keep_start_up(&mut self) {
        if let Some((state, snapshot)) = &mut self.origin {
            *snapshot = Arc::new(state.save(&mut self.store, true));
            state.clear_marks(&mut self.store);
        }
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

    /// In [`Mode::Direct`].
    #[inline(always)]
    pub(crate) fn call(&mut self, entry: Entry, fuel: i64) -> Result<i64> {
        let Some(function) = &self.functions[entry as usize] else { bail!(NOT_SET_UP) };
        function.call(&mut self.store, fuel)
    }

    /// In [`Mode::Pausable`].
    pub(crate) async fn call_async(&mut self, entry: Entry, fuel: i64) -> Result<i64> {
        let Some(function) = &self.functions[entry as usize] else { bail!(NOT_SET_UP) };
        function.call_async(&mut self.store, fuel).await
    }
}

const NOT_SET_UP: &str = "a bot that faulted was run again";

fn write_data<P>(store: &mut Store<Slot<P>>, state: &State, program: &Program) -> Result<()> {
    let Some(memory) = state.memory else { return Ok(()) };
    for segment in &program.data {
        let (start, bytes) = (segment.address as usize, &program.wasm[segment.source.clone()]);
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
