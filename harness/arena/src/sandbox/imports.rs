//! Builds a game's import table, and defines `bot_v1` and the meter's imports.

use std::collections::HashSet;
use std::task::Poll;

use tank_admission::abi::{self, ValType};
use tank_admission::metered::{OUT_OF_FUEL, TOO_DEEP};
use wasmtime::{
    Caller, Engine, Error, FuncType, Linker, Result, WasmRet, WasmTy, WasmTyList, ensure,
};

use super::fault::{self, MAX_MESSAGE_BYTES, MustPause, fault, halt};
use super::host::{Call, Pause, Player, StoreData};
use super::program::Mode;

/// On top of the call, for an import that reads or writes the bot's memory. Copying to the log is
/// not charged by length, since the log's cap bounds it.
pub(crate) const MEMORY_CALL_FUEL: u64 = 50;
/// As for a bulk copy within the bot.
pub(crate) const COPIED_BYTES_PER_FUEL: u64 = 8;

/// The answer of an import that may have to wait. After `Wait`, it is tried again in the next tick.
pub(crate) enum Reply<R> {
    Done(R),
    Wait,
}

pub(crate) trait GameImports: Player {
    /// Defines every import of the game's module.
    fn define(imports: &mut Imports<Self>) -> Result<()>;
}

pub(crate) struct Imports<P: 'static> {
    linker: Linker<StoreData<P>>,
    mode: Mode,
    /// The one that is being defined.
    pub(super) module: &'static str,
    defined: HashSet<(&'static str, &'static str)>,
}

/// The parameters of an import, as a tuple.
pub(crate) trait Arguments: WasmTyList + Copy + Send + Sync + 'static {
    fn wrap<P: Player, R>(
        linker: &mut Linker<StoreData<P>>,
        module: &str,
        name: &str,
        body: impl Fn(&mut Call<'_, P>, Self) -> Result<R> + Send + Sync + 'static,
    ) -> Result<()>
    where
        R: WasmRet + 'static;
}

macro_rules! arguments {
    ($($value:ident: $ty:ident),*) => {
        impl<$($ty: WasmTy + Copy + Sync + 'static),*> Arguments for ($($ty,)*) {
            fn wrap<P: Player, R: WasmRet + 'static>(
                linker: &mut Linker<StoreData<P>>,
                module: &str,
                name: &str,
                body: impl Fn(&mut Call<'_, P>, Self) -> Result<R> + Send + Sync + 'static,
            ) -> Result<()> {
                let function = move |caller: Caller<'_, StoreData<P>>, $($value: $ty),*| {
                    body(&mut Call::new(caller), ($($value,)*))
                };
                linker.func_wrap(module, name, function).map(drop)
            }
        }
    };
}

arguments!();
arguments!(a: A);
arguments!(a: A, b: B);
arguments!(a: A, b: B, c: C);
arguments!(a: A, b: B, c: C, d: D);
arguments!(a: A, b: B, c: C, d: D, e: E);
arguments!(a: A, b: B, c: C, d: D, e: E, f: F, g: G);

impl<P: Player> Imports<P> {
    pub(super) fn new(engine: &Engine, mode: Mode) -> Self {
        Imports { linker: Linker::new(engine), mode, module: "", defined: HashSet::new() }
    }

    /// An import that returns at once.
    pub(crate) fn plain<A: Arguments, R: WasmRet + 'static>(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut Call<'_, P>, A) -> Result<R> + Send + Sync + 'static,
    ) -> Result<()> {
        self.defined.insert((self.module, name));
        A::wrap(&mut self.linker, self.module, name, body)
    }

    /// An import that gives the same answer in every match, so that calling it counts as no call.
    pub(super) fn constant(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut Call<'_, P>, (u32, u32, u32, u32)) -> Result<i32> + Send + Sync + 'static,
    ) -> Result<()> {
        let function = move |caller: Caller<'_, StoreData<P>>, a: u32, b: u32, c: u32, d: u32| {
            body(&mut Call::unnoticed(caller), (a, b, c, d))
        };
        self.linker.func_wrap(self.module, name, function).map(drop)
    }

    /// An import that may end the bot's tick. It must not wait unless the player can pause.
    pub(crate) fn waiting<A: Arguments, R: WasmRet + Send + 'static>(
        &mut self,
        name: &'static str,
        body: impl Fn(&mut Call<'_, P>, A) -> Result<Reply<R>> + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        self.pausing(name, Pause::Waiting, body)
    }

    fn pausing<A: Arguments, R: WasmRet + Send + 'static>(
        &mut self,
        name: &'static str,
        reason: Pause,
        body: impl Fn(&mut Call<'_, P>, A) -> Result<Reply<R>> + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        if self.mode == Mode::Direct {
            return self.plain(name, move |call, arguments| match body(call, arguments)? {
                Reply::Done(result) => Ok(result),
                Reply::Wait if call.host().pause == Pause::ForGood => Err(halt()),
                Reply::Wait => Err(Error::new(MustPause)),
            });
        }
        self.defined.insert((self.module, name));
        self.linker.func_wrap_async(self.module, name, move |caller, arguments: A| {
            Box::new(async move {
                let mut call = Call::new(caller);
                loop {
                    match body(&mut call, arguments)? {
                        Reply::Done(result) => return Ok(result),
                        Reply::Wait if call.host().pause == Pause::ForGood => return Err(halt()),
                        Reply::Wait => pause(&mut call, reason).await?,
                    }
                }
            })
        })?;
        Ok(())
    }

    /// Links the imports of other games, and the parts of WASI that have nothing to work on.
    pub(super) fn finish(mut self, refusal: fn(&str) -> i32) -> Result<Linker<StoreData<P>>> {
        for import in abi::IMPORTS {
            let abi::Import { module, name, params, results } = *import;
            if self.defined.contains(&(module, name)) {
                continue;
            }
            let (params, results) = (params.iter().map(value_type), results.iter().map(value_type));
            let ty = FuncType::new(self.linker.engine(), params, results);
            if module == abi::WASI {
                self.linker.func_new(module, name, ty, move |caller, _, results| {
                    results[0] = refusal(name).into();
                    Call::new(caller).charge(MEMORY_CALL_FUEL)
                })?;
                continue;
            }
            let is_of_other_game = import.game().is_some_and(|game| Some(game) != P::GAME);
            ensure!(is_of_other_game, "{module}.{name} is not defined");
            self.linker.func_new(module, name, ty, move |_, _, _| {
                let game = P::GAME.unwrap_or_default();
                Err(fault(format!(
                    "it called `{module}.{name}`, another game's import, in a {game} match"
                )))
            })?;
        }
        Ok(self.linker)
    }
}

async fn pause<P: Player>(call: &mut Call<'_, P>, reason: Pause) -> Result<()> {
    let fuel_left = call.fuel();
    let host = call.host();
    (host.fuel_left, host.pause) = (fuel_left, reason);
    call.swap_with_mailbox();
    let mut paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    call.swap_with_mailbox();
    if call.host().pause == Pause::ForGood {
        return Err(halt());
    }
    let fuel = call.host().fuel_left;
    call.set_fuel(fuel)
}

fn value_type(ty: &ValType) -> wasmtime::ValType {
    match ty {
        ValType::I64 => wasmtime::ValType::I64,
        ValType::F64 => wasmtime::ValType::F64,
        _ => wasmtime::ValType::I32,
    }
}

pub(super) fn define_meter<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    imports.plain(TOO_DEEP, |_, ()| Err::<(), _>(fault(fault::TOO_DEEP)))?;
    imports.pausing(OUT_OF_FUEL, Pause::OutOfFuel, |call, ()| match call.fuel() {
        0.. => Ok(Reply::Done(())),
        _ if call.player().can_pause() => Ok(Reply::Wait),
        _ => Err(fault(fault::OUT_OF_FUEL)),
    })
}

pub(super) fn define_bot<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    imports.plain("random", |call, ()| Ok(call.host().random.bits()))?;
    imports.plain("fuel_left", |call, ()| {
        let (counted, host) = (call.fuel(), call.host());
        Ok((counted.div_euclid(host.handles.fuel_factor) + host.withheld_fuel as i64).max(0))
    })?;
    imports.plain("log", |call, (pointer, length): (u32, u32)| {
        let (text, host) = call.bytes(pointer, length)?;
        host.log.line(host.player.tick(), text);
        call.charge(MEMORY_CALL_FUEL)
    })?;
    imports.plain("panic", |call, (pointer, length): (u32, u32)| -> Result<()> {
        let (text, _) = call.bytes(pointer, length)?;
        Err(fault(String::from_utf8_lossy(&text[..text.len().min(MAX_MESSAGE_BYTES)])))
    })
}
