//! wasmtime's settings.

use std::num::NonZeroUsize;

use anyhow::Result;
use tank_admission::costs::MAX_STACK_WEIGHT;
use tank_admission::limits::{MAX_TABLE_ENTRIES, MAX_TABLES};
use wasmtime::{Config, Enabled, Engine, OptLevel, PoolingAllocationConfig, WasmFeatures};

/// So far above the counted limit that the count is always what stops a recursion.
const WASM_STACK_BYTES: usize = 4 * MAX_STACK_WEIGHT as usize;
/// The rest is for the host's own frames. A smaller stack would abort the process.
pub(crate) const NATIVE_STACK_BYTES: usize = WASM_STACK_BYTES + (4 << 20);

/// A larger module, such as any of Go's, is compiled without optimising, which is a quarter quicker.
const MAX_OPTIMISED_BYTES: usize = 1 << 20;

/// The bot's own, and the board.
const MEMORIES: u32 = 2;
const BACKTRACE_FRAMES: usize = 32;
/// Covers an ordinary bot's whole memory, so that it is reset without page faults.
const RESIDENT_MEMORY_BYTES: usize = 2 << 20;
const RESIDENT_TABLE_BYTES: usize = 64 << 10;
/// Only a check in wasmtime; admission's bounds keep every instance below it.
const MAX_INSTANCE_BYTES: usize = 16 << 20;

/// All that a 32-bit address can reach.
const GUARDED_MEMORY_BYTES: u64 = 1 << 32;
/// Past that. An access with a larger offset is checked by code.
const GUARD_BYTES: u64 = 32 << 20;

fn config(memory_mib: u32, target: Target) -> Config {
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES), true)
        // For the board alone: admission lets a bot have one memory.
        .wasm_multi_memory(true)
        .wasm_branch_hinting(true)
        // Admission has seen to NaNs, more cheaply.
        .cranelift_nan_canonicalization(false)
        .max_wasm_stack(WASM_STACK_BYTES)
        .async_stack_size(NATIVE_STACK_BYTES)
        .wasm_backtrace_max_frames(NonZeroUsize::new(BACKTRACE_FRAMES))
        .generate_address_map(false)
        .native_unwind_info(cfg!(windows))
        // Explicit bounds checks need no guard pages, hence no `mprotect` for each match and
        // little address space. They give up Spectre hardening, which needs a real clock to matter.
        .signals_based_traps(false)
        // A thread gets its Mach port when it first runs any wasm, which may be before the first
        // engine that needs one exists. Signals serve every thread.
        .macos_use_mach_ports(false)
        .memory_guard_size(0)
        .memory_reservation(u64::from(memory_mib) << 20)
        .memory_reservation_for_growth(0)
        .memory_may_move(false)
        .memory_init_cow(false);
    if target == Target::GuardedRuntime {
        config
            .signals_based_traps(true)
            .memory_reservation(GUARDED_MEMORY_BYTES)
            .memory_guard_size(GUARD_BYTES);
    }
    config
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Bot,
    /// Always optimised, and for any processor of this kind: an autograder's cache is filled on
    /// one machine and read on others.
    Runtime,
    /// A runtime whose bad addresses are caught by guard pages, which saves a quarter of its time.
    /// Each of its seats takes 8 GiB of address space.
    GuardedRuntime,
}

impl Target {
    pub(crate) const ALL: [Target; 3] = [Target::Bot, Target::Runtime, Target::GuardedRuntime];
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub metered: &'a [u8],
    pub memory_rule_mib: u32,
    pub target: Target,
}

/// Gives the native code of a metered module, for any engine of this target and limit.
pub(crate) fn precompile(Job { metered, memory_rule_mib, target }: Job<'_>) -> Result<Vec<u8>> {
    let mut config = config(memory_rule_mib, target);
    let is_large_bot = target == Target::Bot && metered.len() > MAX_OPTIMISED_BYTES;
    config.cranelift_opt_level(if is_large_bot { OptLevel::None } else { OptLevel::Speed });
    if target != Target::Bot {
        // Naming the machine turns off the search for its processor's features.
        config.target(&target_lexicon::HOST.to_string())?;
    }
    Ok(Engine::new(&config)?.precompile_module(metered)?)
}

/// Two for each of the sandbox's threads, and for one thread outside.
fn seats(jobs: usize) -> u32 {
    2 * (jobs as u32 + 1)
}

pub(crate) fn for_matches(memory_mib: u32, jobs: usize) -> Result<Engine> {
    let pooled = pooled(memory_mib, seats(jobs), Target::Bot);
    // Where the pool's address space cannot be had, allocating for each match is only slower.
    Ok(pooled.or_else(|_| Engine::new(&config(memory_mib, Target::Bot)))?)
}

pub(crate) fn for_one_thread(memory_mib: u32) -> Option<Engine> {
    pooled(memory_mib, 2, Target::Bot).ok()
}

/// `None` where its address space cannot be had.
pub(crate) fn with_guard_pages(memory_mib: u32, jobs: usize) -> Option<Engine> {
    pooled(memory_mib, seats(jobs), Target::GuardedRuntime).ok()
}

fn pooled(memory_mib: u32, seats: u32, target: Target) -> wasmtime::Result<Engine> {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(seats)
        .total_memories(seats * MEMORIES)
        .max_memories_per_module(MEMORIES)
        .total_stacks(seats)
        .total_tables(seats * MAX_TABLES as u32)
        .max_tables_per_module(MAX_TABLES as u32)
        .table_elements(MAX_TABLE_ENTRIES)
        .max_memory_size((memory_mib as usize) << 20)
        .max_core_instance_size(MAX_INSTANCE_BYTES)
        .linear_memory_keep_resident(RESIDENT_MEMORY_BYTES)
        .table_keep_resident(RESIDENT_TABLE_BYTES)
        .pagemap_scan(Enabled::Auto);
    Engine::new(config(memory_mib, target).allocation_strategy(pool))
}
