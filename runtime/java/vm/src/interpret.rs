//! Runs operations.

use bytemuck::Contiguous;

use crate::layout::{FRAMES, STACK, STATE, YOUNG};
use crate::memory::{List, Ptr};
use crate::model::{Class, FIRST_ELEMENT, Frame, Method, REFERENCE_IN_SLOT, Ref, SLOT};
use crate::natives::Arguments;
use crate::ops::{Case, Code, Op};
use crate::translate::MAX_FRAME_SLOTS;
use crate::{Result, Stop, Vm};

/// About what a real machine allows a small method.
const MAX_FRAMES: u32 = 20_000;
const LAST_FRAME: u32 = FRAMES.0 + MAX_FRAMES * size_of::<Frame>() as u32;
pub(crate) const MAX_FRAME_BYTES: u32 = MAX_FRAME_SLOTS * SLOT;
const STACK_STEP: u32 = 4 << 10;

fn compare<T: PartialOrd>(x: T, y: T, unordered: i32) -> i32 {
    x.partial_cmp(&y).map_or(unordered, |order| order as i32)
}

impl Vm {
    /// The first slot that no frame uses.
    pub(crate) fn stack_top(&self) -> u32 {
        let Frame { method, slots, .. } = self[self[STATE].frame];
        slots + method.non_null().map_or(SLOT, |method| self[method].frame_bytes)
    }

    /// Calls exactly this method, whose parameters are all references. A result that is not wide is
    /// in the lower half.
    pub fn call(&mut self, method: Ptr<Method>, arguments: &[Ref]) -> Result<u64> {
        if !self.is_prepared(method) {
            self.prepare(method)?;
        }
        let (caller, slots) = (self[STATE].frame, self.stack_top());
        let first = slots + SLOT;
        self.check_depth(caller.plus(2), first)?;
        for (slot, argument) in (0..).zip(arguments) {
            self.set(first + slot * SLOT, REFERENCE_IN_SLOT, *argument);
        }
        let (op, start) = (crate::image::CALL_FROM_RUST, self[method].code.start);
        self[caller.plus(1)] = Frame { method: Ptr::NULL, slots, op };
        self[caller.plus(2)] = Frame { method, slots: first, op: start };
        self[STATE].frame = caller.plus(2);
        loop {
            match self.run() {
                Err(Stop::Thrown) if self.catch() => {}
                // A refusal leaves the frames, which say where it was.
                Err(Stop::Refused) => return Err(Stop::Refused),
                result => {
                    self[STATE].frame = caller;
                    return result;
                }
            }
        }
    }

    #[inline(always)]
    fn check_depth(&mut self, frame: Ptr<Frame>, slots: u32) -> Result<()> {
        if slots > self[STATE].stack_mark || frame.0 > LAST_FRAME {
            return self.raise_stack_mark(frame, slots);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn raise_stack_mark(&mut self, frame: Ptr<Frame>, slots: u32) -> Result<()> {
        const { assert!(LAST_FRAME + 1024 < STACK) };
        if frame.0 > LAST_FRAME || slots + STACK_STEP + MAX_FRAME_BYTES > YOUNG {
            return Err(self.throw_plain("java/lang/StackOverflowError"));
        }
        self[STATE].stack_mark = slots + STACK_STEP;
        Ok(())
    }

    #[inline(never)]
    fn find_case(&self, cases: List<Case>, key: i32) -> Option<Ptr<Op>> {
        let cases = self.slice(cases);
        let in_a_row = cases.get(key.wrapping_sub(cases.first()?.key) as usize);
        let searched = || Some(&cases[cases.binary_search_by_key(&key, |case| case.key).ok()?]);
        in_a_row.filter(|case| case.key == key).or_else(searched).map(|case| case.target)
    }

    /// Goes on with the innermost frame, until a call from Rust ends or something is thrown.
    #[inline(never)]
    fn run(&mut self) -> Result<u64> {
        let Frame { mut op, mut slots, .. } = self[self[STATE].frame];
        macro_rules! get {
            ($field:ident: $type:ty) => {
                self.get::<$type>(slots + u32::from(self[op].$field), 0)
            };
        }
        // It also goes on to the next operation.
        macro_rules! give {
            ($value:expr) => {{
                let value = $value;
                self.set(slots + u32::from(self[op].a), 0, value);
                op = op.plus(1);
            }};
        }
        macro_rules! compute {
            (|$x:ident: $type:ty| $value:expr) => {
                give!({
                    let $x = get!(b: $type);
                    $value
                })
            };
            (|$x:ident: $left:ty, $y:ident: $right:ty| $value:expr) => {
                give!({
                    let ($x, $y) = (get!(b: $left), get!(c: $right));
                    $value
                })
            };
        }
        // Whatever can throw, collect or call must know where the frame is.
        macro_rules! here {
            ($work:expr) => {{
                let frame = self[STATE].frame;
                self[frame].op = op;
                $work
            }};
        }
        macro_rules! divide {
            ($type:ty, $how:ident) => {
                compute!(|x: $type, y: $type| match y {
                    0 => return Err(here!(self.throw_division())),
                    _ => x.$how(y),
                })
            };
        }
        macro_rules! jump_if {
            ($test:tt $other:expr) => {
                op = if get!(b: i32) $test $other { Ptr::at(self[op].k) } else { op.plus(1) }
            };
        }
        macro_rules! object {
            () => {
                match get!(b: Ref).non_null() {
                    Some(object) => object,
                    None => return Err(here!(self.throw_null())),
                }
            };
        }
        // The address of the element, less the array's header.
        macro_rules! element {
            ($type:ty) => {{
                let (array, index) = (object!(), get!(c: u32));
                if index >= self[array].length {
                    return Err(here!(self.throw_index(array, index as i32)));
                }
                array.0 + index * size_of::<$type>() as u32
            }};
        }
        macro_rules! load {
            ($type:ty => $wider:ty) => {
                give!(<$wider>::from(self.get::<$type>(element!($type), FIRST_ELEMENT)))
            };
        }
        macro_rules! put {
            ($base:expr, $offset:expr, $type:ty) => {{
                let base = $base;
                self.set(base, $offset, get!(a: $type));
                op = op.plus(1);
            }};
        }
        macro_rules! arguments {
            () => {
                slots + u32::from(self[op].c)
            };
        }
        macro_rules! pass_object {
            () => {{
                let object = object!();
                self.set(arguments!(), REFERENCE_IN_SLOT, object);
                object
            }};
        }
        macro_rules! enter {
            ($method:expr) => {{
                let (method, first, caller): (Ptr<Method>, _, _) =
                    ($method, arguments!(), self[STATE].frame);
                self[caller].op = op;
                let frame = caller.plus(1);
                self.check_depth(frame, first)?;
                (op, slots) = (self[method].code.start, first);
                self[frame] = Frame { method, slots, op };
                self[STATE].frame = frame;
            }};
        }
        macro_rules! native {
            ($first:expr, $otherwise:expr) => {
                match here!(self.call_native(Ptr::at(self[op].k), Arguments($first))) {
                    Ok(value) => give!(value),
                    Err(Stop::Declined) => $otherwise,
                    Err(stop) => return Err(stop),
                }
            };
        }
        macro_rules! leave {
            ($type:ty) => {{
                let (value, caller) = (get!(b: $type), self[STATE].frame.plus(-1));
                self[STATE].frame = caller;
                Frame { op, slots, .. } = self[caller];
                give!(value)
            }};
        }
        loop {
            let Some(code) = Code::from_integer(self[op].code) else { unreachable!() };
            match code {
                Code::IntAdd => compute!(|x: i32, y: i32| x.wrapping_add(y)),
                Code::LongAdd => compute!(|x: i64, y: i64| x.wrapping_add(y)),
                Code::FloatAdd => compute!(|x: f32, y: f32| x + y),
                Code::DoubleAdd => compute!(|x: f64, y: f64| x + y),
                Code::IntSub => compute!(|x: i32, y: i32| x.wrapping_sub(y)),
                Code::LongSub => compute!(|x: i64, y: i64| x.wrapping_sub(y)),
                Code::FloatSub => compute!(|x: f32, y: f32| x - y),
                Code::DoubleSub => compute!(|x: f64, y: f64| x - y),
                Code::IntMul => compute!(|x: i32, y: i32| x.wrapping_mul(y)),
                Code::LongMul => compute!(|x: i64, y: i64| x.wrapping_mul(y)),
                Code::FloatMul => compute!(|x: f32, y: f32| x * y),
                Code::DoubleMul => compute!(|x: f64, y: f64| x * y),
                Code::IntDiv => divide!(i32, wrapping_div),
                Code::LongDiv => divide!(i64, wrapping_div),
                Code::FloatDiv => compute!(|x: f32, y: f32| x / y),
                Code::DoubleDiv => compute!(|x: f64, y: f64| x / y),
                Code::IntRem => divide!(i32, wrapping_rem),
                Code::LongRem => divide!(i64, wrapping_rem),
                Code::FloatRem => compute!(|x: f32, y: f32| x % y),
                Code::DoubleRem => compute!(|x: f64, y: f64| x % y),
                Code::IntNeg => compute!(|x: i32| x.wrapping_neg()),
                Code::LongNeg => compute!(|x: i64| x.wrapping_neg()),
                Code::FloatNeg => compute!(|x: f32| -x),
                Code::DoubleNeg => compute!(|x: f64| -x),
                Code::IntShl => compute!(|x: i32, y: u32| x.wrapping_shl(y)),
                Code::LongShl => compute!(|x: i64, y: u32| x.wrapping_shl(y)),
                Code::IntShr => compute!(|x: i32, y: u32| x.wrapping_shr(y)),
                Code::LongShr => compute!(|x: i64, y: u32| x.wrapping_shr(y)),
                Code::IntUshr => compute!(|x: u32, y: u32| x.wrapping_shr(y)),
                Code::LongUshr => compute!(|x: u64, y: u32| x.wrapping_shr(y)),
                Code::IntAnd => compute!(|x: i32, y: i32| x & y),
                Code::LongAnd => compute!(|x: i64, y: i64| x & y),
                Code::IntOr => compute!(|x: i32, y: i32| x | y),
                Code::LongOr => compute!(|x: i64, y: i64| x | y),
                Code::IntXor => compute!(|x: i32, y: i32| x ^ y),
                Code::LongXor => compute!(|x: i64, y: i64| x ^ y),

                Code::IntToLong => compute!(|x: i32| i64::from(x)),
                Code::IntToFloat => compute!(|x: i32| x as f32),
                Code::IntToDouble => compute!(|x: i32| f64::from(x)),
                Code::LongToInt => compute!(|x: i64| x as i32),
                Code::LongToFloat => compute!(|x: i64| x as f32),
                Code::LongToDouble => compute!(|x: i64| x as f64),
                Code::FloatToInt => compute!(|x: f32| x as i32),
                Code::FloatToLong => compute!(|x: f32| x as i64),
                Code::FloatToDouble => compute!(|x: f32| f64::from(x)),
                Code::DoubleToInt => compute!(|x: f64| x as i32),
                Code::DoubleToLong => compute!(|x: f64| x as i64),
                Code::DoubleToFloat => compute!(|x: f64| x as f32),
                Code::IntToByte => compute!(|x: i32| i32::from(x as i8)),
                Code::IntToChar => compute!(|x: i32| i32::from(x as u16)),
                Code::IntToShort => compute!(|x: i32| i32::from(x as i16)),
                Code::LongCompare => compute!(|x: i64, y: i64| compare(x, y, 0)),
                Code::FloatCompareLow => compute!(|x: f32, y: f32| compare(x, y, -1)),
                Code::FloatCompareHigh => compute!(|x: f32, y: f32| compare(x, y, 1)),
                Code::DoubleCompareLow => compute!(|x: f64, y: f64| compare(x, y, -1)),
                Code::DoubleCompareHigh => compute!(|x: f64, y: f64| compare(x, y, 1)),

                Code::IfEqual => jump_if!(== get!(c: i32)),
                Code::IfUnequal => jump_if!(!= get!(c: i32)),
                Code::IfLess => jump_if!(< get!(c: i32)),
                Code::IfAtLeast => jump_if!(>= get!(c: i32)),
                Code::IfMore => jump_if!(> get!(c: i32)),
                Code::IfAtMost => jump_if!(<= get!(c: i32)),
                Code::IfEqualTo => jump_if!(== i32::from(self[op].c as i16)),
                Code::IfUnequalTo => jump_if!(!= i32::from(self[op].c as i16)),
                Code::IfLessThan => jump_if!(< i32::from(self[op].c as i16)),
                Code::IfAtLeastThis => jump_if!(>= i32::from(self[op].c as i16)),
                Code::IfMoreThan => jump_if!(> i32::from(self[op].c as i16)),
                Code::IfAtMostThis => jump_if!(<= i32::from(self[op].c as i16)),
                Code::Goto => op = Ptr::at(self[op].k),
                Code::Switch => {
                    op = self.find_case(self.get(self[op].k, 0), get!(b: i32)).unwrap_or(op.plus(1))
                }

                Code::AddConstant => compute!(|x: u32| x.wrapping_add(self[op].k)),
                Code::MulConstant => compute!(|x: u32| x.wrapping_mul(self[op].k)),
                Code::AndConstant => compute!(|x: u32| x & self[op].k),
                Code::Constant => give!(self[op].k),
                Code::Move => give!(get!(b: u32)),
                Code::WideMove => give!(get!(b: u64)),

                Code::LoadWord => load!(u32 => u32),
                Code::LoadWide => load!(u64 => u64),
                Code::LoadByte => load!(i8 => i32),
                Code::LoadChar => load!(u16 => i32),
                Code::LoadShort => load!(i16 => i32),
                Code::StoreWord => put!(element!(u32), FIRST_ELEMENT, u32),
                Code::StoreWide => put!(element!(u64), FIRST_ELEMENT, u64),
                Code::StoreByte => put!(element!(u8), FIRST_ELEMENT, u8),
                Code::StoreShort => put!(element!(u16), FIRST_ELEMENT, u16),
                Code::StoreReference => {
                    let (element, array, value) = (element!(Ref), get!(b: Ref), get!(a: Ref));
                    if !self.may_be(value, self[self[array].class].element) {
                        return Err(here!(self.throw_store(value)));
                    }
                    self.set(element, FIRST_ELEMENT, value);
                    self.note_store(array);
                    op = op.plus(1);
                }
                Code::ArrayLength => give!(self[object!()].length),

                Code::GetWord => give!(self.get::<u32>(object!().0, self[op].k)),
                Code::GetWide => give!(self.get::<u64>(object!().0, self[op].k)),
                Code::PutWord => put!(object!().0, self[op].k, u32),
                Code::PutWide => put!(object!().0, self[op].k, u64),
                Code::PutReference => {
                    let object = object!();
                    self.note_store(object);
                    put!(object.0, self[op].k, Ref)
                }
                Code::GetStatic => give!(self.get::<u32>(self[op].k, 0)),
                Code::GetStaticWide => give!(self.get::<u64>(self[op].k, 0)),
                Code::PutStatic => put!(self[op].k, 0, u32),
                Code::PutStaticWide => put!(self[op].k, 0, u64),

                Code::CallStatic => enter!(Ptr::at(self[op].k)),
                Code::CallDirect => {
                    pass_object!();
                    enter!(Ptr::at(self[op].k))
                }
                Code::CallVirtual => {
                    let object = pass_object!();
                    enter!(self.select(self[object].class, Ptr::at(self[op].k)))
                }
                Code::NativeStatic => native!(arguments!(), enter!(Ptr::at(self[op].k))),
                Code::NativeDirect => {
                    pass_object!();
                    native!(arguments!(), enter!(Ptr::at(self[op].k)))
                }
                Code::TryNative => native!(slots, op = op.plus(2)),
                Code::Return => leave!(u32),
                Code::ReturnWide => leave!(u64),
                Code::Leave => return Ok(self.get(slots, 0)),

                Code::New => give!(here!(self.new_at_safe_point(Ptr::at(self[op].k)))?),
                Code::NewArray => {
                    let (class, count) = (Ptr::at(self[op].k), self[op].b.into());
                    give!(here!(self.new_arrays_at_safe_point(class, arguments!(), count))?)
                }
                Code::Cast => {
                    let (object, class) = (get!(b: Ref), Ptr::<Class>::at(self[op].k));
                    if !self.may_be(object, class) {
                        return Err(here!(self.throw_cast(object, class)));
                    }
                    give!(object)
                }
                Code::InstanceOf => {
                    let (object, class) = (get!(b: Ref), Ptr::at(self[op].k));
                    give!(u32::from(!object.is_null() && self.may_be(object, class)))
                }
                Code::Throw => {
                    let exception = object!();
                    return Err(here!(self.throw_object(exception)));
                }
                Code::CheckNull => {
                    object!();
                    op = op.plus(1);
                }
                Code::Line => {
                    here!((self.on_line)(self));
                    op = op.plus(1);
                }
                Code::Link => here!(self.link(op))?,
                Code::Prepare => op = self.prepare_innermost()?,
            }
        }
    }

    #[cold]
    fn prepare_innermost(&mut self) -> Result<Ptr<Op>> {
        let method = self[self[STATE].frame].method;
        self.prepare(method).map(|()| self[method].code.start)
    }
}
