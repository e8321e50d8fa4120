//! Everything that a bot may import. Entries may be added; none may change.

use tank_games::Game;
pub use wasmparser::ValType;
use wasmparser::ValType::{F64, I32, I64};

pub const BOT: &str = "bot_v1";
pub const TANK: &str = "tank_v1";
pub const SNARK: &str = "snark_v1";
pub const ATLAS: &str = "atlas_v1";
pub const WASI: &str = "wasi_snapshot_preview1";
pub const ASSEMBLYSCRIPT: &str = "env";

/// The modules that this project defines, as against those of toolchains.
pub const OWN_MODULES: [&str; 4] = [BOT, TANK, SNARK, ATLAS];

#[derive(Debug, PartialEq, Eq)]
pub struct Import {
    pub module: &'static str,
    pub name: &'static str,
    pub params: &'static [ValType],
    pub results: &'static [ValType],
}

impl Import {
    /// The one game in which it may be called, if it belongs to one.
    pub fn game(&self) -> Option<Game> {
        Game::ALL.into_iter().find(|&game| module_of(game) == self.module)
    }

    /// Whether it asks about the map, which only the beacons rules have.
    pub fn needs_map(&self) -> bool {
        self.module == TANK && matches!(self.name, "wall" | "beacon")
    }
}

pub fn module_of(game: Game) -> &'static str {
    match game {
        Game::Tank => TANK,
        Game::Snark => SNARK,
        Game::Atlas => ATLAS,
    }
}

pub fn find(module: &str, name: &str) -> Option<&'static Import> {
    IMPORTS.iter().find(|import| import.module == module && import.name == name)
}

const fn import(
    module: &'static str,
    name: &'static str,
    params: &'static [ValType],
    results: &'static [ValType],
) -> Import {
    Import { module, name, params, results }
}

pub static IMPORTS: &[Import] = &[
    import(BOT, "log", &[I32, I32], &[]),
    import(BOT, "random", &[], &[I64]),
    import(BOT, "panic", &[I32, I32], &[]),
    import(BOT, "fuel_left", &[], &[I64]),
    import(TANK, "id", &[], &[I32]),
    import(TANK, "xcord", &[], &[I32]),
    import(TANK, "ycord", &[], &[I32]),
    import(TANK, "gunposition", &[], &[I32]),
    import(TANK, "target_xpos", &[I32], &[I32]),
    import(TANK, "target_ypos", &[I32], &[I32]),
    import(TANK, "target_gunposition", &[I32], &[I32]),
    import(TANK, "target_destroyed", &[I32], &[I32]),
    import(TANK, "move", &[I32], &[]),
    import(TANK, "rotateTurret", &[I32], &[]),
    import(TANK, "fire", &[], &[]),
    import(TANK, "inrange", &[I32], &[I32]),
    import(TANK, "insight", &[I32], &[I32]),
    import(TANK, "target_insight", &[], &[I32]),
    import(TANK, "distanceTo", &[I32, I32], &[F64]),
    import(TANK, "gunslope", &[], &[F64]),
    import(TANK, "tick", &[], &[I32]),
    import(TANK, "wait", &[], &[]),
    import(TANK, "draw_line", &[I32, I32, I32, I32, I32], &[]),
    import(TANK, "draw_circle", &[I32, I32, I32, I32], &[]),
    import(TANK, "draw_label", &[I32, I32, I32, I32, I32], &[]),
    import(TANK, "wall", &[I32, I32], &[I32]),
    import(TANK, "beacon", &[I32, I32], &[I32]),
    import(TANK, "reloading", &[I32], &[I32]),
    import(TANK, "score", &[I32], &[I32]),
    import(TANK, "max_ticks", &[], &[I32]),
    import(TANK, "beacon_ticks", &[], &[I32]),
    import(SNARK, "grid_size", &[], &[I32]),
    import(SNARK, "shots_left", &[], &[I32]),
    import(SNARK, "shoot", &[I32, I32], &[I32]),
    import(ATLAS, "dictionary", &[I32, I32], &[I32]),
    import(ATLAS, "letter_score", &[I32], &[I32]),
    import(ATLAS, "new_places", &[I32, I32], &[I32]),
    import(ATLAS, "id", &[], &[I32]),
    import(ATLAS, "score", &[I32], &[I32]),
    import(ATLAS, "status", &[I32], &[I32]),
    import(ATLAS, "recite", &[I32, I32], &[]),
    import(ATLAS, "add_place", &[I32, I32], &[]),
    import(ATLAS, "declare", &[], &[]),
    import(ASSEMBLYSCRIPT, "abort", &[I32, I32, I32, I32], &[]),
    import(ASSEMBLYSCRIPT, "trace", &[I32, I32, F64, F64, F64, F64, F64], &[]),
    import(ASSEMBLYSCRIPT, "seed", &[], &[F64]),
    import(ASSEMBLYSCRIPT, "Date.now", &[], &[F64]),
    import(ASSEMBLYSCRIPT, "performance.now", &[], &[F64]),
    import(ASSEMBLYSCRIPT, "console.log", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.debug", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.info", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.warn", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.error", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.assert", &[I32, I32], &[]),
    import(ASSEMBLYSCRIPT, "console.time", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.timeLog", &[I32], &[]),
    import(ASSEMBLYSCRIPT, "console.timeEnd", &[I32], &[]),
    import(WASI, "args_get", &[I32, I32], &[I32]),
    import(WASI, "args_sizes_get", &[I32, I32], &[I32]),
    import(WASI, "environ_get", &[I32, I32], &[I32]),
    import(WASI, "environ_sizes_get", &[I32, I32], &[I32]),
    import(WASI, "clock_res_get", &[I32, I32], &[I32]),
    import(WASI, "clock_time_get", &[I32, I64, I32], &[I32]),
    import(WASI, "fd_advise", &[I32, I64, I64, I32], &[I32]),
    import(WASI, "fd_allocate", &[I32, I64, I64], &[I32]),
    import(WASI, "fd_close", &[I32], &[I32]),
    import(WASI, "fd_datasync", &[I32], &[I32]),
    import(WASI, "fd_fdstat_get", &[I32, I32], &[I32]),
    import(WASI, "fd_fdstat_set_flags", &[I32, I32], &[I32]),
    import(WASI, "fd_fdstat_set_rights", &[I32, I64, I64], &[I32]),
    import(WASI, "fd_filestat_get", &[I32, I32], &[I32]),
    import(WASI, "fd_filestat_set_size", &[I32, I64], &[I32]),
    import(WASI, "fd_filestat_set_times", &[I32, I64, I64, I32], &[I32]),
    import(WASI, "fd_pread", &[I32, I32, I32, I64, I32], &[I32]),
    import(WASI, "fd_prestat_get", &[I32, I32], &[I32]),
    import(WASI, "fd_prestat_dir_name", &[I32, I32, I32], &[I32]),
    import(WASI, "fd_pwrite", &[I32, I32, I32, I64, I32], &[I32]),
    import(WASI, "fd_read", &[I32, I32, I32, I32], &[I32]),
    import(WASI, "fd_readdir", &[I32, I32, I32, I64, I32], &[I32]),
    import(WASI, "fd_renumber", &[I32, I32], &[I32]),
    import(WASI, "fd_seek", &[I32, I64, I32, I32], &[I32]),
    import(WASI, "fd_sync", &[I32], &[I32]),
    import(WASI, "fd_tell", &[I32, I32], &[I32]),
    import(WASI, "fd_write", &[I32, I32, I32, I32], &[I32]),
    import(WASI, "path_create_directory", &[I32, I32, I32], &[I32]),
    import(WASI, "path_filestat_get", &[I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "path_filestat_set_times", &[I32, I32, I32, I32, I64, I64, I32], &[I32]),
    import(WASI, "path_link", &[I32, I32, I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "path_open", &[I32, I32, I32, I32, I32, I64, I64, I32, I32], &[I32]),
    import(WASI, "path_readlink", &[I32, I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "path_remove_directory", &[I32, I32, I32], &[I32]),
    import(WASI, "path_rename", &[I32, I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "path_symlink", &[I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "path_unlink_file", &[I32, I32, I32], &[I32]),
    import(WASI, "poll_oneoff", &[I32, I32, I32, I32], &[I32]),
    import(WASI, "proc_exit", &[I32], &[]),
    import(WASI, "proc_raise", &[I32], &[I32]),
    import(WASI, "sched_yield", &[], &[I32]),
    import(WASI, "random_get", &[I32, I32], &[I32]),
    import(WASI, "sock_accept", &[I32, I32, I32], &[I32]),
    import(WASI, "sock_recv", &[I32, I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "sock_send", &[I32, I32, I32, I32, I32], &[I32]),
    import(WASI, "sock_shutdown", &[I32, I32], &[I32]),
];
