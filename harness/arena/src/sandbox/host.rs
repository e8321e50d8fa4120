//! What the host keeps for one bot, and what an import can do with it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use tank_admission::board::BoardField;
use tank_admission::limits::MAX_TABLE_ENTRIES;
use tank_games::{Game, Location, Rng, Seed, Stream};
use wasmtime::{Caller, Global, Memory, ResourceLimiter, Result, Store, Val};

use super::board::{Board, BoardFields};
use super::fault::fault;
use super::log::Log;
use super::program::Sources;
use super::watching::Watcher;
use crate::lock;

/// A game's view of one seat: the state that its imports read and change.
pub(crate) trait Player: Send + Sized + 'static {
    /// `None` while a script is loaded.
    const GAME: Option<Game>;

    /// The tick, shot or turn that a log line or a fault belongs to; 0 before play.
    fn tick(&self) -> u32;

    /// How far play has moved the bot's clock.
    fn game_nanos(&self) -> u64 {
        0
    }

    /// Whether the bot can now stop until the next tick. If not, running out of fuel is a fault,
    /// and sleeping only moves the clock.
    fn can_pause(&self) -> bool {
        false
    }

    /// Called each time that the bot sleeps through a tick.
    fn note_sleep(&mut self, _board: Option<&BoardFields<'_>>) {}

    /// Fills in what the module needs to serve calls by itself.
    fn show(&self, _board: &mut BoardFields<'_>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    Waiting,
    OutOfFuel,
    /// Set from outside: the paused call is to end, and no later one may pause.
    ForGood,
}

pub(crate) struct Host<P> {
    pub player: P,
    pub(super) random: Rng,
    pub(super) log: Log,
    /// Sleep that did not wait for ticks.
    pub(super) skipped_nanos: u64,
    /// When the sleep that is under way began.
    pub(super) asleep_since_nanos: Option<u64>,
    /// The bot's fuel while it is paused. Below zero, it is a debt.
    pub(super) fuel_left: i64,
    /// What a bot that is stopped early, to see where it stands, must believe that it still has.
    pub withheld_fuel: u64,
    pub(super) pause: Pause,
    pub(super) was_called: bool,
    /// Where a script's runtime last said that it failed or stood.
    pub(super) location: Option<Location>,
    /// Those that it showed there.
    pub(super) variables: BTreeMap<String, String>,
    pub(super) watcher: Option<Box<Watcher>>,
    pub(super) max_memory_bytes: usize,
    /// The only part that outlasts a match.
    pub(super) handles: Handles,
}

/// The parts of an instance that imports work on.
#[derive(Default)]
pub(crate) struct Handles {
    pub fuel: Option<Global>,
    pub fuel_factor: i64,
    /// Only if the bot exports it.
    pub memory: Option<Memory>,
    pub board: Option<Board>,
    /// Only for a script.
    pub sources: Option<Arc<Sources>>,
}

impl Handles {
    /// Every write of the host to the bot's memory must be marked, or it would outlast the match.
    pub(crate) fn mark(&mut self, bytes: Range<usize>) {
        if let Some(board) = &mut self.board {
            board.mark(bytes);
        }
    }
}

/// The wall clock starts at 2000-01-01, since some runtimes take zero for a broken clock.
const EPOCH_NANOS: u64 = 946_684_800_000_000_000;

impl<P: Player> Host<P> {
    pub(super) fn new(
        player: P,
        seat: usize,
        seed: &Seed,
        recording: bool,
        memory_mib: u32,
    ) -> Self {
        Host {
            player,
            random: seed.rng(Stream::Bot { seat }),
            log: Log::new(seat, recording),
            skipped_nanos: 0,
            asleep_since_nanos: None,
            fuel_left: 0,
            withheld_fuel: 0,
            pause: Pause::Waiting,
            was_called: false,
            location: None,
            variables: BTreeMap::new(),
            watcher: None,
            max_memory_bytes: (memory_mib as usize) << 20,
            handles: Handles::default(),
        }
    }

    #[inline]
    pub(crate) fn player_and_board(&mut self) -> (&mut P, Option<BoardFields<'_>>) {
        (&mut self.player, self.handles.board.as_mut().map(Board::fields))
    }

    pub(super) fn prepare_start_up(&mut self) {
        self.forget_calls();
        if let (player, Some(mut board)) = self.player_and_board() {
            player.show(&mut board);
        }
    }

    pub(crate) fn forget_calls(&mut self) {
        self.was_called = false;
        if let (_, Some(mut board)) = self.player_and_board() {
            board.set(BoardField::Served, 0);
            board.set(BoardField::TickWasRead, 0);
        }
    }

    /// Whether the bot has called the host, or asked for the tick, since [`Self::forget_calls`].
    pub(crate) fn has_reached_outside(&mut self) -> bool {
        self.was_called || self.is_set(BoardField::TickWasRead)
    }

    pub(super) fn is_set(&mut self, flag: BoardField) -> bool {
        self.player_and_board().1.is_some_and(|board| board.get(flag) != 0)
    }

    pub(super) fn now_nanos(&self) -> u64 {
        (EPOCH_NANOS + self.player.game_nanos()).saturating_add(self.skipped_nanos)
    }

    pub(super) fn elapsed_nanos(&self) -> u64 {
        self.now_nanos() - EPOCH_NANOS
    }
}

/// A paused call keeps its store borrowed, so the bot leaves its host here for the match loop.
pub(crate) type Mailbox<P> = Arc<Mutex<Option<Box<Host<P>>>>>;

pub(super) type BotStore<P> = Store<StoreData<P>>;

pub(crate) struct StoreData<P> {
    pub(super) host: Option<Box<Host<P>>>,
    pub(super) mailbox: Mailbox<P>,
}

impl<P> StoreData<P> {
    #[inline]
    pub(super) fn host(&mut self) -> &mut Host<P> {
        self.host.as_mut().expect("the host is in its store unless the bot is paused")
    }
}

/// One call of an import.
pub(crate) struct Call<'a, P: 'static>(Caller<'a, StoreData<P>>);

impl<'a, P: Player> Call<'a, P> {
    #[inline]
    pub(super) fn new(mut caller: Caller<'a, StoreData<P>>) -> Self {
        caller.data_mut().host().was_called = true;
        Call(caller)
    }

    /// For an import whose answer no match can change.
    pub(super) fn unnoticed(caller: Caller<'a, StoreData<P>>) -> Self {
        Call(caller)
    }

    pub(super) fn swap_with_mailbox(&mut self) {
        let data = self.0.data_mut();
        std::mem::swap(&mut data.host, &mut lock(&data.mailbox));
    }

    #[inline]
    pub(crate) fn player(&mut self) -> &mut P {
        &mut self.host().player
    }

    #[inline]
    pub(crate) fn host(&mut self) -> &mut Host<P> {
        self.0.data_mut().host()
    }

    /// Bytes of the bot's memory, or a fault, together with the host.
    pub(crate) fn bytes(&mut self, pointer: u32, length: u32) -> Result<(&[u8], &mut Host<P>)> {
        let (memory, host) = self.memory()?;
        Ok((&memory[range_within(memory.len(), pointer, length)?], host))
    }

    pub(crate) fn bytes_to_fill(
        &mut self,
        pointer: u32,
        length: u32,
    ) -> Result<(&mut [u8], &mut Host<P>)> {
        let (memory, host) = self.memory()?;
        let range = range_within(memory.len(), pointer, length)?;
        host.handles.mark(range.clone());
        Ok((&mut memory[range], host))
    }

    pub(super) fn memory(&mut self) -> Result<(&mut [u8], &mut Host<P>)> {
        let Some(memory) = self.host().handles.memory else {
            return Err(fault("bad pointer: the bot exports no `memory` for it to point into"));
        };
        let (memory, data) = memory.data_and_store_mut(&mut self.0);
        Ok((memory, data.host()))
    }

    pub(super) fn read<const N: usize>(&mut self, pointer: u32) -> Result<[u8; N]> {
        let (bytes, _) = self.bytes(pointer, N as u32)?;
        Ok(bytes.try_into().expect("N bytes were asked for"))
    }

    pub(super) fn write(&mut self, pointer: u32, value: &[u8]) -> Result<()> {
        self.bytes_to_fill(pointer, value.len() as u32)?.0.copy_from_slice(value);
        Ok(())
    }

    /// Makes the bot pay for work that the host does for it. Its own next check settles the bill.
    pub(crate) fn charge(&mut self, fuel: u64) -> Result<()> {
        let left = self.fuel().saturating_sub_unsigned(fuel);
        self.set_fuel(left)
    }

    pub(super) fn fuel(&mut self) -> i64 {
        self.fuel_global().get(&mut self.0).unwrap_i64()
    }

    pub(super) fn set_fuel(&mut self, fuel: i64) -> Result<()> {
        self.fuel_global().set(&mut self.0, Val::I64(fuel))
    }

    fn fuel_global(&mut self) -> Global {
        self.host().handles.fuel.expect("no code of the bot runs before it is set up")
    }
}

fn range_within(size: usize, pointer: u32, length: u32) -> Result<Range<usize>> {
    let end = u64::from(pointer) + u64::from(length);
    if end > size as u64 {
        return Err(fault(format!(
            "bad pointer: {length} bytes at address {pointer} lie outside the bot's {size} bytes of memory"
        )));
    }
    Ok(pointer as usize..end as usize)
}

impl<P: Player> ResourceLimiter for Host<P> {
    fn memory_growing(&mut self, _: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        Ok(desired <= self.max_memory_bytes.min(maximum.unwrap_or(usize::MAX)))
    }

    /// Growth within the limits failed, so the machine is at fault, and the bot must not see -1.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        Err(error.context("the machine is out of memory; run fewer jobs at once"))
    }

    fn table_growing(&mut self, _: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        Ok(desired <= MAX_TABLE_ENTRIES.min(maximum.unwrap_or(usize::MAX)))
    }
}
