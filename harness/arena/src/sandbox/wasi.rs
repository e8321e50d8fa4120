//! As much of WASI preview 1 as standard libraries need: a log, a game clock and seeded randomness.

use wasmtime::Result;

use super::fault::fault;
use super::host::{Call, Player};
use super::imports::{Imports, MEMORY_CALL_FUEL, Reply};

const SUCCESS: i32 = 0;
const BAD_DESCRIPTOR: i32 = 8;
const INVALID: i32 = 28;
const NOT_SUPPORTED: i32 = 52;
const NOT_SEEKABLE: i32 = 70;

const STDIN: u32 = 0;
const STDERR: u32 = 2;
const CLOCKS: u32 = 4;
const CHARACTER_DEVICE: u8 = 2;
const RIGHT_TO_READ: u64 = 1 << 1;
const RIGHT_TO_WRITE: u64 = 1 << 6;

/// The most buffers of one write, or subscriptions of one poll.
const MAX_LIST_ITEMS: u32 = 1_024;
const LIST_ITEM_FUEL: u64 = 20;
const BUFFER_BYTES: u32 = 8;
const SUBSCRIPTION_BYTES: u32 = 48;
const EVENT_BYTES: usize = 32;

/// The answer of a function that is not defined below.
pub(crate) fn refusal(name: &str) -> i32 {
    match name {
        "fd_seek" | "fd_tell" => NOT_SEEKABLE,
        // A C library looks for open folders until it is told that a descriptor is bad.
        _ if name.starts_with("fd_prestat") || name.starts_with("path_") => BAD_DESCRIPTOR,
        _ => NOT_SUPPORTED,
    }
}

pub(crate) fn define<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    for name in ["args_get", "environ_get"] {
        imports.plain(name, |_, (_, _): (u32, u32)| Ok(SUCCESS))?;
    }
    for name in ["args_sizes_get", "environ_sizes_get"] {
        imports.plain(name, |call, (count, size): (u32, u32)| {
            call.write(count, &0u32.to_le_bytes())?;
            answer(call, size, &0u32.to_le_bytes())
        })?;
    }
    imports.plain("clock_res_get", |call, (clock, out): (u32, u32)| match clock {
        CLOCKS.. => Ok(INVALID),
        _ => answer(call, out, &1u64.to_le_bytes()),
    })?;
    imports.plain("clock_time_get", |call, (clock, _, out): (u32, u64, u32)| {
        let now = call.host().now_nanos();
        if clock < CLOCKS { answer(call, out, &now.to_le_bytes()) } else { Ok(INVALID) }
    })?;
    imports.plain("fd_close", |_, (fd,): (u32,)| {
        Ok(if fd <= STDERR { SUCCESS } else { BAD_DESCRIPTOR })
    })?;
    imports.plain("fd_read", |call, (fd, _, _, out): (u32, u32, u32, u32)| match fd {
        STDIN => answer(call, out, &0u32.to_le_bytes()),
        _ => Ok(BAD_DESCRIPTOR),
    })?;
    imports.plain("fd_fdstat_get", describe)?;
    imports.plain("fd_write", write)?;
    imports.plain("random_get", random)?;
    imports.plain("sched_yield", |_, ()| Ok(SUCCESS))?;
    imports.plain("proc_exit", |_, (code,): (i32,)| {
        Err::<(), _>(fault(format!(
            "it exited with code {code}; a bot must return from its entry point instead"
        )))
    })?;
    imports.waiting("poll_oneoff", poll)
}

fn answer<P: Player>(call: &mut Call<'_, P>, out: u32, value: &[u8]) -> Result<i32> {
    call.write(out, value)?;
    call.charge(MEMORY_CALL_FUEL)?;
    Ok(SUCCESS)
}

/// The standard streams look like a terminal, so that C libraries send each line as it ends.
fn describe<P: Player>(call: &mut Call<'_, P>, (fd, out): (u32, u32)) -> Result<i32> {
    if fd > STDERR {
        return Ok(BAD_DESCRIPTOR);
    }
    let mut stat = [0; 24];
    stat[0] = CHARACTER_DEVICE;
    let rights = if fd == STDIN { RIGHT_TO_READ } else { RIGHT_TO_WRITE };
    stat[8..16].copy_from_slice(&rights.to_le_bytes());
    answer(call, out, &stat)
}

fn write<P: Player>(
    call: &mut Call<'_, P>,
    (fd, buffers, count, out): (u32, u32, u32, u32),
) -> Result<i32> {
    if fd == STDIN || fd > STDERR {
        return Ok(BAD_DESCRIPTOR);
    }
    let count = count.min(MAX_LIST_ITEMS);
    call.bytes(buffers, count * BUFFER_BYTES)?;
    let mut written = 0u32;
    for index in 0..count {
        let buffer = u64::from_le_bytes(call.read(buffers + index * BUFFER_BYTES)?);
        let (text, host) = call.bytes(buffer as u32, (buffer >> 32) as u32)?;
        host.log.stream(host.player.tick(), text);
        written = written.saturating_add(text.len() as u32);
    }
    call.charge(u64::from(count) * LIST_ITEM_FUEL)?;
    answer(call, out, &written.to_le_bytes())
}

fn random<P: Player>(call: &mut Call<'_, P>, (pointer, length): (u32, u32)) -> Result<i32> {
    let (bytes, host) = call.bytes_to_fill(pointer, length)?;
    for chunk in bytes.chunks_mut(8) {
        chunk.copy_from_slice(&host.random.bits().to_le_bytes()[..chunk.len()]);
    }
    call.charge(MEMORY_CALL_FUEL + u64::from(length))?;
    Ok(SUCCESS)
}

/// What a bot waits for: a time, or a standard stream, which is always ready.
struct Subscription {
    user_data: [u8; 8],
    kind: u8,
    due_nanos: u64,
}

impl Subscription {
    fn parse(bytes: &[u8], now_nanos: u64) -> Self {
        let eight_at =
            |at: usize| -> [u8; 8] { bytes[at..at + 8].try_into().expect("eight bytes") };
        let (kind, timeout, is_absolute) =
            (bytes[8], u64::from_le_bytes(eight_at(24)), bytes[40] & 1 == 1);
        let due_nanos = match kind {
            0 if is_absolute => timeout,
            0 => now_nanos.saturating_add(timeout),
            _ => now_nanos,
        };
        Subscription { user_data: eight_at(0), kind, due_nanos }
    }

    fn event(&self) -> [u8; EVENT_BYTES] {
        let mut event = [0; EVENT_BYTES];
        event[..8].copy_from_slice(&self.user_data);
        event[10] = self.kind;
        event
    }
}

/// This is how every language sleeps.
fn poll<P: Player>(
    call: &mut Call<'_, P>,
    (list, events, count, out): (u32, u32, u32, u32),
) -> Result<Reply<i32>> {
    if !(1..=MAX_LIST_ITEMS).contains(&count) {
        return Ok(Reply::Done(INVALID));
    }
    let (list, host) = call.bytes(list, count * SUBSCRIPTION_BYTES)?;
    let now = host.now_nanos();
    let asleep_since = *host.asleep_since_nanos.get_or_insert(now);
    let parse = |bytes| Subscription::parse(bytes, asleep_since);
    let subscriptions = || list.chunks(SUBSCRIPTION_BYTES as usize).map(parse);
    let wake =
        subscriptions().map(|subscription| subscription.due_nanos).min().unwrap_or(now).max(now);
    if wake > now && host.player.can_pause() {
        let (player, board) = host.player_and_board();
        player.note_sleep(board.as_ref());
        return Ok(Reply::Wait);
    }
    host.asleep_since_nanos = None;
    host.skipped_nanos += wake - now;

    let due = subscriptions().filter(|subscription| subscription.due_nanos <= wake);
    let ready: Vec<u8> = due.flat_map(|subscription| subscription.event()).collect();
    call.write(events, &ready)?;
    call.charge(u64::from(count) * LIST_ITEM_FUEL)?;
    answer(call, out, &((ready.len() / EVENT_BYTES) as u32).to_le_bytes()).map(Reply::Done)
}
