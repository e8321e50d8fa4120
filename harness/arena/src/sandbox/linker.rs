//! Joins the imports that every bot has with those of one game.

use tank_admission::metered::METER;
use tank_admission::{abi, runtime};
use wasmtime::{Engine, Linker, Result};

use super::host::StoreData;
use super::imports::{GameImports, Imports, define_bot, define_meter};
use super::program::Mode;
use super::{assemblyscript, runtime_imports, wasi};

pub(super) fn new<P: GameImports>(
    engine: &Engine,
    mode: Mode,
) -> anyhow::Result<Linker<StoreData<P>>> {
    type Define<P> = fn(&mut Imports<P>) -> Result<()>;
    let modules: [(&str, Define<P>); 6] = [
        (METER, define_meter),
        (abi::BOT, define_bot),
        (abi::WASI, wasi::define),
        (abi::ASSEMBLYSCRIPT, assemblyscript::define),
        (runtime::MODULE, runtime_imports::define),
        (P::GAME.map_or("", abi::module_of), P::define),
    ];
    let mut imports = Imports::new(engine, mode);
    for (module, define) in modules {
        imports.module = module;
        define(&mut imports)?;
    }
    Ok(imports.finish(wasi::refusal)?)
}
