//! Makes the code behind `invokedynamic`, without the library's machinery for it.

mod lambdas;
mod records;
mod writer;

use writer::{Writer, kind};

use crate::bytecode::Instruction;
use crate::class_file::{ClassFile, Declaration, Reader};
use crate::link::Linked;
use crate::memory::Ptr;
use crate::model::{Kind, Method, flag};
use crate::ops::Code;
use crate::{Result, Vm, descriptor};

impl Vm {
    pub(crate) fn resolve_dynamic(&mut self, caller: Ptr<Method>, constant: u16) -> Result<Linked> {
        let (file, names) = (self.file_of(caller), typed_arena::Arena::new());
        let (number, (name, descriptor)) = file.call_site(constant);
        let mut table = file.class_attribute("BootstrapMethods").expect("a dynamic call has one");
        let (bootstrap, arguments) =
            table.list(|own| (own.u16(), own.list(Reader::u16))).swap_remove(number.into());
        let (bootstrap, mut out) =
            (file.method_handle(bootstrap).1, Writer { code: Vec::new(), names: &names });
        let class = self[caller].class;
        match bootstrap.class {
            b"java/lang/invoke/LambdaMetafactory" => {
                return self.make_lambda(class, &file, (name, descriptor), &arguments, out);
            }
            b"java/lang/runtime/ObjectMethods" => {
                records::write(&mut out, &file, name, &self.simple_name(class), &arguments);
                self[class].flags |= records::flag_for(&file, name, &arguments);
            }
            b"java/lang/invoke/StringConcatFactory" => {
                write_joining(&mut out, &file, descriptor, &arguments)
            }
            other => return Err(self.refuse_class(other)),
        }
        out.code.push(Instruction::Return(Kind::of(descriptor::split(descriptor).1)));
        let method =
            self.declare(class, &Declaration { flags: flag::STATIC, name, descriptor, code: 0 });
        let method = self.store(method);
        self.generate(method, out.code)?;
        Ok(Linked { code: Code::CallStatic, k: method.0, needs: None })
    }
}

/// The first argument is the text, in which the byte 1 stands for a parameter, and 2 for a further argument.
fn write_joining<'a>(
    out: &mut Writer<'a>,
    file: &'a ClassFile,
    descriptor: &[u8],
    arguments: &[u16],
) {
    let (mut parameters, mut constants, mut slot) =
        (descriptor::split(descriptor).0.into_iter(), arguments[1..].iter(), 0);
    out.start_text();
    for part in file.name(arguments[0]).chunk_by(|&before, &after| before > 2 && after > 2) {
        if let Some(parameter) = (part == [1]).then(|| parameters.next()).flatten() {
            out.code.push(Instruction::Load(kind(parameter), slot));
            out.append(parameter);
            slot += kind(parameter).slots();
        } else {
            let constant = (part == [2]).then(|| constants.next()).flatten();
            out.append_text(&[constant.map_or(part, |&index| file.name(index))]);
        }
    }
    out.end_text();
}
