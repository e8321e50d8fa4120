//! Says which value was null, in the words of a real machine, by reading the bytecode again.

use std::collections::HashMap;

use crate::bytecode::{self, Access, ELEMENTS, Instruction, Place};
use crate::class_file::{Constant, Local, Member};
use crate::model::{Kind, Ref, flag};
use crate::{Vm, descriptor};

/// How deep into an expression a message goes.
const MAX_DETAIL: usize = 5;

/// For each slot of the operand stack, the instruction that made its value, if only one can have.
type Stack = Vec<Option<usize>>;

struct Analysis<'a> {
    instructions: Vec<(Place, Instruction<'a>)>,
    /// As each instruction begins.
    stacks: Vec<Stack>,
    locals: Vec<Local<'a>>,
    is_static: bool,
}

fn slots(descriptor: &[u8]) -> usize {
    Kind::of(descriptor).map_or(0, |kind| kind.slots().into())
}

fn argument_slots(method: &[u8]) -> usize {
    descriptor::split(method).0.into_iter().map(slots).sum()
}

/// How many slots it pops, and how many it then fills. Those that only move values are not here.
fn effect(
    instruction: &Instruction<'_>,
    stack: &[Option<usize>],
    is_wide: impl Fn(usize) -> bool,
) -> (usize, usize) {
    use Instruction::*;
    let size = |kind: Kind| usize::from(kind.slots());
    match instruction {
        Constant(self::Constant::Wide(_)) => (0, 2),
        Null | Constant(_) | New(_) => (0, 1),
        Load(kind, _) => (0, size(*kind)),
        Store(kind, _) => (size(*kind), 0),
        ArrayLoad(element) => (2, size(ELEMENTS[*element].1)),
        ArrayStore(element) => (2 + size(ELEMENTS[*element].1), 0),
        ArrayLength | InstanceOf(_) => (1, 1),
        Pop(count) | If(_, count, _) => (*count, 0),
        Compute(_, operands, kind) => {
            let popped = (0..*operands)
                .fold(0, |above, _| above + 1 + usize::from(is_wide(stack.len() - above - 1)));
            (popped, size(*kind))
        }
        Switch(..) | Monitor => (1, 0),
        Use(Access::GetStatic, field) => (0, slots(field.descriptor)),
        Use(Access::PutStatic, field) => (slots(field.descriptor), 0),
        Use(Access::GetField, field) => (1, slots(field.descriptor)),
        Use(Access::PutField, field) => (1 + slots(field.descriptor), 0),
        Use(Access::Static, Member { descriptor, .. }) | Dynamic(_, descriptor) => {
            (argument_slots(descriptor), slots(descriptor::split(descriptor).1))
        }
        Use(_, method) => {
            (1 + argument_slots(method.descriptor), slots(descriptor::split(method.descriptor).1))
        }
        NewArray(_, lengths) => (*lengths, 1),
        Return(_) | Throw => (stack.len(), 0),
        Nothing | Increment(..) | Goto(_) | Cast(_) | Duplicate { .. } | Swap => (0, 0),
    }
}

/// It stands in the second slot of a wide value.
const FILLER: Option<usize> = Some(usize::MAX);

fn stacks_of(
    instructions: &[(Place, Instruction<'_>)],
    handlers: impl Iterator<Item = Place>,
) -> Vec<Stack> {
    let mut arriving = HashMap::<_, Stack>::from_iter(handlers.map(|place| (place, vec![None])));
    let merge = |into: &mut Stack, other: &Stack| {
        into.iter_mut()
            .zip(other)
            .filter(|(own, other)| own != other)
            .for_each(|(own, _)| *own = None)
    };
    let (mut stack, mut goes_on, mut all) = (Stack::new(), true, Vec::new());
    for (index, (place, instruction)) in instructions.iter().enumerate() {
        match arriving.remove(place) {
            Some(other) if goes_on => merge(&mut stack, &other),
            Some(other) => stack = other,
            None => {}
        }
        all.push(stack.clone());
        let (end, (popped, pushed)) =
            (stack.len(), effect(instruction, &stack, |at| stack[at] == FILLER));
        match *instruction {
            Instruction::Duplicate { count, under } => {
                let at = end - count - under;
                stack.splice(at..at, stack[end - count..].to_vec());
            }
            Instruction::Swap => stack.swap(end - 1, end - 2),
            _ => drop(stack.splice(end - popped.., [Some(index), FILLER].into_iter().take(pushed))),
        }
        for target in instruction.targets() {
            merge(arriving.entry(target).or_insert_with(|| stack.clone()), &stack);
        }
        goes_on = instruction.goes_on();
    }
    all
}

fn class_name(class: &[u8]) -> String {
    match descriptor::dotted(class) {
        name if matches!(&*name, "java.lang.Object" | "java.lang.String") => {
            name.replace("java.lang.", "")
        }
        name => name,
    }
}

fn method_name(method: Member<'_>) -> String {
    let parameter = |own: &[u8]| {
        let name = descriptor::in_source(descriptor::class_of(own));
        name.replace("java.lang.Object", "Object").replace("java.lang.String", "String")
    };
    let parameters =
        Vec::from_iter(descriptor::split(method.descriptor).0.into_iter().map(parameter));
    format!(
        "{}.{}({})",
        class_name(method.class),
        String::from_utf8_lossy(method.name),
        parameters.join(", ")
    )
}

impl Analysis<'_> {
    fn source(&self, index: usize, above: usize) -> Option<usize> {
        self.stacks[index][self.stacks[index].len() - above - 1]
    }

    /// Of the value that has so many slots above it as this instruction begins.
    fn expression(&self, index: usize, above: usize, detail: usize) -> Option<String> {
        let source = self.source(index, above).filter(|_| detail > 0)?;
        let ((place, instruction), text) = (&self.instructions[source], String::from_utf8_lossy);
        Some(match *instruction {
            Instruction::Null => "null".into(),
            Instruction::Constant(Constant::Word(value)) => (value as i32).to_string(),
            Instruction::Load(_, slot) => {
                match self.locals.iter().find(|own| own.slot == slot && own.scope.contains(place)) {
                    Some(local) => text(local.name).into(),
                    None if slot == 0 && !self.is_static => "this".into(),
                    None => format!("<local{slot}>"),
                }
            }
            Instruction::ArrayLoad(0 | 4) => {
                let parts =
                    [self.expression(source, 1, detail - 1), self.expression(source, 0, detail)];
                let [array, index] = parts.map(|part| part.unwrap_or("...".into()));
                format!("{array}[{index}]")
            }
            Instruction::Use(Access::GetStatic, field) => {
                format!("{}.{}", class_name(field.class), text(field.name))
            }
            Instruction::Use(Access::GetField, field) => {
                self.expression(source, 0, detail - 1).map_or(String::new(), |object| object + ".")
                    + &text(field.name)
            }
            Instruction::Use(_, method) => method_name(method),
            _ => return None,
        })
    }

    fn message(&self, index: usize) -> Option<String> {
        let text = String::from_utf8_lossy;
        let (action, above) = match self.instructions[index].1 {
            Instruction::ArrayLoad(element) => {
                (format!("load from {} array", ELEMENTS[element].0), 1)
            }
            Instruction::ArrayStore(element) => {
                let (name, kind, ..) = ELEMENTS[element];
                (format!("store to {name} array"), 1 + usize::from(kind.slots()))
            }
            Instruction::ArrayLength => ("read the array length".into(), 0),
            Instruction::Throw => ("throw exception".into(), 0),
            Instruction::Monitor => ("enter synchronized block".into(), 0),
            Instruction::Use(Access::GetField, field) => {
                (format!("read field \"{}\"", text(field.name)), 0)
            }
            Instruction::Use(Access::PutField, field) => {
                (format!("assign field \"{}\"", text(field.name)), slots(field.descriptor))
            }
            Instruction::Use(Access::Virtual | Access::Special, method)
                if method.name != b"<init>" =>
            {
                (format!("invoke \"{}\"", method_name(method)), argument_slots(method.descriptor))
            }
            _ => return None,
        };
        let is_call = |source: usize| {
            matches!(
                self.instructions[source].1,
                Instruction::Use(Access::Virtual | Access::Special | Access::Static, _)
            )
        };
        let of = if self.source(index, above).is_some_and(is_call) {
            "the return value of "
        } else {
            ""
        };
        let cause = self
            .expression(index, above, MAX_DETAIL)
            .map(|own| format!(" because {of}\"{own}\" is null"));
        Some(format!("Cannot {action}{}", cause.unwrap_or_default()))
    }
}

impl Vm {
    /// `None` for one that the program made itself.
    pub(crate) fn null_message(&self, exception: Ref) -> Option<String> {
        let &(method, place) =
            self.trace_of(exception).first().filter(|own| self[own.0].source != 0)?;
        let file = self.file_of(method);
        let body = file.body(self[method].source);
        let instructions = bytecode::decode(&file, body.bytecode);
        let index = instructions.iter().position(|own| own.0 == place)?;
        let stacks = stacks_of(&instructions[..=index], body.handlers.iter().map(|own| own.0[2]));
        let is_static = self[method].flags & flag::STATIC != 0;
        Analysis { instructions, stacks, locals: file.locals(&body), is_static }.message(index)
    }
}
