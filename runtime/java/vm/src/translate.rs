//! Turns a method's bytecode into operations, when it is first needed.

use std::collections::BTreeMap;

use bytemuck::Zeroable;

use crate::bytecode::{self, Access, ELEMENTS, Instruction, Place};
use crate::class_file::{Constant, Member};
use crate::memory::{List, Ptr};
use crate::model::{Handler, Kind, Method, SLOT, flag};
use crate::operands::{Operand, Operands, Source};
use crate::ops::{Case, Code, Site, Wanted};
use crate::{Result, Vm, descriptor};

/// An operation's offsets have 16 bits.
pub(crate) const MAX_FRAME_SLOTS: u32 = 4_000;

/// The code of a method, from its class file or made by the machine.
#[derive(Default)]
pub(crate) struct Listing<'a> {
    pub instructions: Vec<(Place, Instruction<'a>)>,
    pub locals: u16,
    pub max_stack: u16,
    pub handlers: Vec<([Place; 3], Option<&'a [u8]>)>,
    /// Only those of the program's own code.
    pub lines: Vec<(Place, u16)>,
}

#[derive(Default)]
struct Label {
    /// `None` until something leads here.
    stack: Option<Vec<Operand>>,
    op: i32,
}

struct Translator<'v> {
    vm: &'v mut Vm,
    out: Operands,
    labels: BTreeMap<Place, Label>,
    /// The operations and the lists of cases whose targets are still places in the bytecode.
    jumps: Vec<usize>,
    cases: Vec<List<Case>>,
}

fn slots_of(types: &[&[u8]]) -> usize {
    types.iter().flat_map(|own| Kind::of(own)).map(|kind| usize::from(kind.slots())).sum()
}

impl Vm {
    pub(crate) fn is_prepared(&self, method: Ptr<Method>) -> bool {
        self[method].code.length > 0
    }

    pub(crate) fn prepare(&mut self, method: Ptr<Method>) -> Result<()> {
        if self.is_prepared(method) {
            return Ok(());
        }
        self[method].native = self.find_native(method);
        let Method { class, source, native, descriptor, .. } = self[method];
        if source == 0 {
            if native == 0 {
                return Err(self.refuse_method(method));
            }
            let locals = slots_of(&descriptor::split(self.name(descriptor)).0) as u16 + 1;
            return self.translate(method, Listing { locals, ..Listing::default() });
        }
        let file = self.file_of(method);
        let body = file.body(source);
        let listing = Listing {
            instructions: bytecode::decode(&file, body.bytecode),
            lines: if self.is_own(class) { file.lines(&body) } else { Vec::new() },
            locals: body.max_locals,
            max_stack: body.max_stack,
            handlers: body.handlers,
        };
        self.translate(method, listing)
    }

    pub(crate) fn translate(&mut self, method: Ptr<Method>, listing: Listing<'_>) -> Result<()> {
        // A call needs a slot for its result and one for its object, even above a full stack.
        let slots = u32::from(listing.locals) + u32::from(listing.max_stack) + 2;
        if slots > MAX_FRAME_SLOTS {
            let name = self.method_name(method);
            return Err(self.refuse(format!("{name} has too many variables; split it")));
        }
        let mut out = Operands::default();
        out.locals = listing.locals;
        if self[method].native != 0 {
            let result = Kind::of(descriptor::split(self.name(self[method].descriptor)).1);
            let at = out.top();
            out.emit(Code::TryNative, [at, 0, 0], method.0);
            out.emit(return_of(result), [0, at, 0], 0);
        }
        let (labels, jumps, cases) = Default::default();
        let mut translator = Translator { vm: self, out, labels, jumps, cases };
        translator.walk(&listing);
        if let Some(place) = translator.out.mistyped {
            let line = self.line_of(method, place);
            return Err(self.refuse(format!(
                "the compiler made a mistake in line {line}; if that is a `try` inside a `switch` that gives a value, move the `try` to a method of its own"
            )));
        }
        translator.finish(method, &listing);
        self[method].frame_bytes = slots * SLOT;
        Ok(())
    }

    /// Such a method has no class file.
    pub(crate) fn generate(
        &mut self,
        method: Ptr<Method>,
        code: Vec<Instruction<'_>>,
    ) -> Result<()> {
        let slots = slots_of(&descriptor::split(self.name(self[method].descriptor)).0) as u16;
        let captured = 2 * self[self[method].class].fields.length as u16;
        self[method].flags |= flag::HIDDEN;
        let (instructions, max_stack) = ((0..).zip(code).collect(), slots + captured + 8);
        self.translate(
            method,
            Listing { instructions, locals: slots + 1, max_stack, ..Listing::default() },
        )
    }
}

fn return_of(kind: Option<Kind>) -> Code {
    if kind == Some(Kind::Wide) { Code::ReturnWide } else { Code::Return }
}

fn are_alike(one: &[Operand], other: &[Operand]) -> bool {
    one.iter().map(|own| own.kind).eq(other.iter().map(|own| own.kind))
}

impl Translator<'_> {
    /// The Eclipse compiler sometimes takes a reference for a number, which a real machine would refuse.
    fn check(&mut self, instruction: &Instruction<'_>) {
        use Kind::{Reference, Word};
        match *instruction {
            Instruction::Store(kind, _) | Instruction::Return(Some(kind)) => {
                self.out.expect([kind])
            }
            Instruction::ArrayLoad(_) => self.out.expect([Reference, Word]),
            Instruction::ArrayStore(element) => {
                self.out.expect([Reference, Word, ELEMENTS[element].1])
            }
            Instruction::Cast(_) | Instruction::InstanceOf(_) | Instruction::Throw => {
                self.out.expect([Reference])
            }
            Instruction::Use(access, Member { descriptor, .. }) => {
                let types = match access {
                    Access::GetStatic | Access::GetField => Vec::new(),
                    Access::PutStatic | Access::PutField => vec![descriptor],
                    _ => descriptor::split(descriptor).0,
                };
                let has_object =
                    !matches!(access, Access::GetStatic | Access::PutStatic | Access::Static);
                self.out.expect(
                    has_object
                        .then_some(Reference)
                        .into_iter()
                        .chain(types.into_iter().flat_map(Kind::of)),
                )
            }
            _ => {}
        }
    }

    fn walk(&mut self, listing: &Listing<'_>) {
        for target in listing.instructions.iter().flat_map(|(_, own)| own.targets()) {
            self.labels.entry(target).or_default();
        }
        let (kind, mut goes_on) = (Kind::Reference, true);
        let caught = Operand { kind, source: Source::At(self.out.home(kind, 0)) };
        for ([.., handler], _) in &listing.handlers {
            self.labels.entry(*handler).or_default().stack = Some(vec![caught]);
        }
        let lines = BTreeMap::from_iter(listing.lines.iter().copied());
        for (place, instruction) in &listing.instructions {
            if let Some(label) = self.labels.get_mut(place) {
                self.out.settle_from(0);
                // The body of a loop whose test comes last has the stack of the jump to that test.
                match &label.stack {
                    Some(stack) if !goes_on => self.out.stack.clone_from(stack),
                    Some(stack) => self.out.require(are_alike(stack, &self.out.stack)),
                    None => label.stack = Some(self.out.stack.clone()),
                }
                label.op = self.out.ops.len() as i32;
            }
            self.out.place = *place;
            if let Some(&line) = lines.get(place) {
                self.out.emit(Code::Line, [0; 3], line.into());
            }
            self.check(instruction);
            if self.out.mistyped.is_some() {
                return;
            }
            self.translate(instruction);
            goes_on = instruction.goes_on();
            if !goes_on && !matches!(instruction, Instruction::Goto(_)) {
                self.out.drop_slots(self.out.stack.len());
            }
        }
    }

    fn finish(mut self, method: Ptr<Method>, listing: &Listing<'_>) {
        let (vm, labels) = (self.vm, &self.labels);
        let code = vm.store_all(&self.out.ops);
        let op_at = |place: u32| code.start.plus(labels[&(place as Place)].op);
        for jump in self.jumps.drain(..).map(|index| code.start.plus(index as i32)) {
            vm[jump].k = op_at(vm[jump].k).0;
        }
        for case in self.cases.iter().flat_map(|cases| cases.iter()) {
            vm[case].target = op_at(vm[case].target.0);
        }
        let slot = self.out.home(Kind::Reference, 0).into();
        let handlers = Vec::from_iter(listing.handlers.iter().map(|(places, caught)| {
            let [start, end, handler] = places.map(u32::from);
            let caught = caught.map_or(Ptr::NULL, |name| vm.symbol(name));
            Handler { start, end, caught, target: op_at(handler), slot }
        }));
        vm[method].handlers = vm.store_all(&handlers);
        vm[method].origins = vm.store_all(&self.out.origins).start;
        vm[method].code = code;
    }

    fn lead_to(&mut self, target: Place) {
        let stack = &mut self.labels.entry(target).or_default().stack;
        let is_alike =
            are_alike(stack.get_or_insert_with(|| self.out.stack.clone()), &self.out.stack);
        self.out.require(is_alike);
    }

    fn jump(&mut self, code: Code, [b, c]: [u16; 2], target: Place) {
        self.out.settle_from(0);
        self.lead_to(target);
        self.jumps.push(self.out.ops.len());
        self.out.emit(code, [0, b, c], target.into());
    }

    fn site(&mut self, wanted: Wanted, class: &[u8]) -> u32 {
        let class = self.vm.symbol(class);
        self.vm.store(Site { wanted: wanted as u16, class, ..Site::zeroed() }).0
    }

    fn translate(&mut self, instruction: &Instruction<'_>) {
        use Kind::{Reference, Word};
        let out = &mut self.out;
        match *instruction {
            Instruction::Nothing => {}
            Instruction::Null => out.push(Reference, Source::Constant(0)),
            Instruction::Constant(constant) => self.constant(constant),
            Instruction::Load(kind, slot) => out.push(kind, Source::At(kind.offset(slot))),
            Instruction::Store(kind, slot) => out.store(kind.offset(slot)),
            Instruction::Increment(slot, by) => {
                let at = Word.offset(slot);
                out.release(at);
                out.emit(Code::AddConstant, [at, at, 0], i32::from(by) as u32);
            }
            Instruction::ArrayLoad(element) => {
                let (index, array, (_, kind, code, _)) = (out.pop(), out.pop(), ELEMENTS[element]);
                out.produce(Some(kind), code, [array, index], 0);
            }
            Instruction::ArrayStore(element) => {
                let (value, index, array) = (out.pop(), out.pop(), out.pop());
                out.emit(ELEMENTS[element].3, [value, array, index], 0);
            }
            Instruction::ArrayLength => {
                let array = out.pop();
                out.produce(Some(Word), Code::ArrayLength, [array, 0], 0);
            }
            Instruction::Pop(count) => out.drop_slots(count),
            Instruction::Duplicate { count, under } => out.duplicate(count, under),
            Instruction::Swap => {
                out.duplicate(1, 1);
                out.drop_slots(1);
            }
            Instruction::Compute(code, operands, kind) => self.compute(code, operands, kind),
            Instruction::If(code, operands, target) => {
                let is_short = |value| i16::try_from(value).is_ok();
                let constant = if operands == 1 { Some(0) } else { out.pop_constant(is_short) };
                let (code, c) = match constant {
                    Some(value) => (code.plus(6), value as u16),
                    None => (code, out.pop()),
                };
                let b = out.pop();
                self.jump(code, [b, c], target);
            }
            Instruction::Goto(target) => self.jump(Code::Goto, [0, 0], target),
            Instruction::Switch(ref cases, default) => {
                let key = out.pop();
                out.settle_from(0);
                let case =
                    |&(key, place): &(i32, Place)| Case { key, target: Ptr::at(place.into()) };
                let list = self.vm.store_all(&Vec::from_iter(cases.iter().map(case)));
                out.emit(Code::Switch, [0, key, 0], self.vm.store(list).0);
                self.cases.push(list);
                cases.iter().for_each(|case| self.lead_to(case.1));
                self.jump(Code::Goto, [0, 0], default);
            }
            Instruction::Return(kind) => {
                let value = kind.map_or(0, |_| out.pop());
                out.emit(return_of(kind), [0, value, 0], 0);
            }
            Instruction::Use(access, member) => self.use_member(access, member),
            Instruction::Dynamic(index, descriptor) => {
                let site = Site { wanted: Wanted::Dynamic as u16, detail: index, ..Site::zeroed() };
                let site = self.vm.store(site).0;
                self.call(site, descriptor, false);
            }
            Instruction::New(class) => {
                let site = self.site(Wanted::New, class);
                self.out.produce(Some(Reference), Code::Link, [0, 0], site);
            }
            Instruction::NewArray(ref class, lengths) => {
                out.pop_arguments(lengths);
                let (first, site) = (out.top(), self.site(Wanted::NewArray, class));
                self.out.produce(Some(Reference), Code::Link, [lengths as u16, first], site);
            }
            Instruction::Cast(class) => {
                let (object, site) = (out.pop(), self.site(Wanted::Cast, class));
                self.out.produce(Some(Reference), Code::Link, [object, 0], site);
            }
            Instruction::InstanceOf(class) => {
                let (object, site) = (out.pop(), self.site(Wanted::InstanceOf, class));
                self.out.produce(Some(Word), Code::Link, [object, 0], site);
            }
            Instruction::Throw | Instruction::Monitor => {
                let (object, goes_on) = (out.pop(), instruction.goes_on());
                out.emit(if goes_on { Code::CheckNull } else { Code::Throw }, [0, object, 0], 0);
            }
        }
    }

    fn constant(&mut self, constant: Constant<'_>) {
        let (kind, code, k) = match constant {
            Constant::Word(value) => return self.out.push(Kind::Word, Source::Constant(value)),
            Constant::Wide(value) => {
                let at = self.vm.reserve(8);
                self.vm.set(at, 0, value);
                (Kind::Wide, Code::GetStaticWide, at)
            }
            Constant::Text(text) => (Kind::Reference, Code::GetStatic, self.vm.literal(text)),
            Constant::Class(name) => (Kind::Reference, Code::Link, self.site(Wanted::Mirror, name)),
        };
        self.out.produce(Some(kind), code, [0, 0], k);
    }

    fn compute(&mut self, code: Code, operands: usize, kind: Kind) {
        let out = &mut self.out;
        let short_form = match code {
            Code::IntAdd => Some((Code::AddConstant, 1)),
            Code::IntSub => Some((Code::AddConstant, -1)),
            Code::IntMul => Some((Code::MulConstant, 1)),
            Code::IntAnd => Some((Code::AndConstant, 1)),
            _ => None,
        };
        let with_constant = short_form.and_then(|(code, sign)| {
            Some((code, 0, out.pop_constant(|_| true)?.wrapping_mul(sign)))
        });
        let (code, c, k) =
            with_constant.unwrap_or_else(|| (code, if operands == 2 { out.pop() } else { 0 }, 0));
        let b = out.pop();
        out.produce(Some(kind), code, [b, c], k as u32);
    }

    fn use_member(&mut self, access: Access, member: Member<'_>) {
        let [class, name, descriptor] =
            [member.class, member.name, member.descriptor].map(|own| self.vm.symbol(own));
        let (wanted, detail) = (Wanted::Member as u16, access as u16);
        let site = self.vm.store(Site { wanted, detail, class, name, descriptor }).0;
        let out = &mut self.out;
        match access {
            // Reading a field may become a call, so it is told where the arguments would go.
            Access::GetStatic | Access::GetField => {
                let object = if access == Access::GetField { out.pop() } else { 0 };
                out.produce(Kind::of(member.descriptor), Code::Link, [object, out.top()], site);
            }
            Access::PutStatic | Access::PutField => {
                let (value, object) =
                    (out.pop(), if access == Access::PutField { out.pop() } else { 0 });
                out.emit(Code::Link, [value, object, 0], site);
            }
            _ => self.call(site, member.descriptor, access != Access::Static),
        }
    }

    fn call(&mut self, site: u32, descriptor: &[u8], has_object: bool) {
        let (out, (parameters, result)) = (&mut self.out, descriptor::split(descriptor));
        out.pop_arguments(slots_of(&parameters));
        let object = if has_object { out.pop() } else { 0 };
        out.produce(Kind::of(result), Code::Link, [object, out.top()], site);
    }
}
