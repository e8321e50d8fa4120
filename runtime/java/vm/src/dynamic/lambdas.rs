//! Makes the class of a lambda or of a method reference.

use super::writer::{DUPLICATE, Writer, kind};
use crate::bytecode::Access::{GetField, PutField, Special, Static, Virtual};
use crate::bytecode::Instruction::{Load, New, Pop, Return, Use};
use crate::class_file::{ClassFile, Constant, Declaration, Member, Outline, Reader};
use crate::descriptor::{self, class_of, primitive};
use crate::layout::STATE;
use crate::link::Linked;
use crate::memory::Ptr;
use crate::model::{Class, Kind, flag};
use crate::ops::Code;
use crate::{Result, Vm};

/// The flags of `altMetafactory`.
const SERIALIZABLE: u32 = 1;
const HAS_MARKERS: u32 = 2;
const HAS_BRIDGES: u32 = 4;

/// What a lambda or a method reference is made from.
struct Lambda<'a> {
    class: &'a [u8],
    captured: Vec<&'a [u8]>,
    /// The descriptor of the interface's method, with the types that are meant in this place.
    meant: &'a [u8],
    handle: (u8, Member<'a>),
}

impl<'a> Lambda<'a> {
    fn field(&self, out: &Writer<'a>, index: usize) -> Member<'a> {
        let name = out.joined(&[b"captured", index.to_string().as_bytes()]);
        Member { class: self.class, name, descriptor: self.captured[index] }
    }

    fn write_factory(&self, out: &mut Writer<'a>) {
        out.code.push(New(self.class));
        let mut slot = 0;
        for (index, own) in self.captured.iter().enumerate() {
            out.code.extend([
                DUPLICATE,
                Load(kind(own), slot),
                Use(PutField, self.field(out, index)),
            ]);
            slot += kind(own).slots();
        }
        out.code.push(Return(Some(Kind::Reference)));
    }

    fn write_method(&self, out: &mut Writer<'a>, erased: &'a [u8]) {
        let (handle, target) = self.handle;
        let (mut wanted, mut given) = descriptor::split(target.descriptor);
        let (own_class, is_constructor) =
            (out.joined(&[&descriptor::of_class(target.class)]), handle == 8);
        let access = match handle {
            6 => Static,
            7 | 8 => Special,
            _ => Virtual,
        };
        if is_constructor {
            out.code.extend([New(target.class), DUPLICATE]);
            given = own_class;
        } else if access != Static {
            wanted.insert(0, own_class);
        }
        for index in 0..self.captured.len() {
            out.code.extend([Load(Kind::Reference, 0), Use(GetField, self.field(out, index))]);
        }
        let ((parameters, result), (meant, meant_result)) =
            (descriptor::split(erased), descriptor::split(self.meant));
        let mut slot = 1;
        for ((own, meant), wanted) in
            parameters.into_iter().zip(meant).zip(&wanted[self.captured.len()..])
        {
            out.code.push(Load(kind(own), slot));
            out.convert(own, meant);
            out.convert(meant, wanted);
            slot += kind(own).slots();
        }
        out.code.push(Use(access, target));
        match Kind::of(result) {
            Some(_) => out
                .convert(given, if primitive(given[0]).is_some() { meant_result } else { result }),
            None => out.code.extend(Kind::of(given).map(|kind| Pop(kind.slots().into()))),
        }
        out.code.push(Return(Kind::of(result)));
    }
}

impl Vm {
    pub(super) fn make_lambda<'a>(
        &mut self,
        host: Ptr<Class>,
        file: &'a ClassFile,
        (name, factory): (&'a [u8], &'a [u8]),
        arguments: &[u16],
        mut out: Writer<'a>,
    ) -> Result<Linked> {
        self[STATE].lambdas += 1;
        let class = out
            .joined(&[self.name_of(host), format!("$$Lambda${}", self[STATE].lambdas).as_bytes()]);
        let (captured, interface) = descriptor::split(factory);
        let lambda = Lambda {
            class,
            captured,
            meant: file.name(arguments[2]),
            handle: file.method_handle(arguments[1]),
        };
        let (mut interfaces, mut descriptors) =
            (vec![class_of(interface)], vec![file.name(arguments[0])]);
        let mut rest = arguments[3..].iter().copied();
        let number = |index: Option<u16>| match index.map(|index| file.constant(index)) {
            Some(Constant::Word(value)) => value,
            _ => 0,
        };
        let flags = number(rest.next());
        for (flag, list) in [(HAS_MARKERS, &mut interfaces), (HAS_BRIDGES, &mut descriptors)] {
            let count = if flags & flag != 0 { number(rest.next()) } else { 0 };
            list.extend(rest.by_ref().take(count as usize).map(|index| file.name(index)));
        }
        interfaces.extend((flags & SERIALIZABLE != 0).then_some(&b"java/io/Serializable"[..]));
        let declared = |flags, name, descriptor| Declaration { flags, name, descriptor, code: 0 };
        let fields = (0..lambda.captured.len()).map(|index| lambda.field(&out, index));
        let methods = descriptors.iter().map(|&own| declared(flag::PUBLIC, name, own));
        let class = self.define(Outline {
            flags: flag::FINAL | flag::SYNTHETIC | flag::HIDDEN | flag::STARTED | flag::READY,
            name: class,
            parent: Some(b"java/lang/Object"),
            interfaces,
            fields: fields.map(|own| declared(flag::PRIVATE, own.name, own.descriptor)).collect(),
            methods: methods.chain([declared(flag::STATIC, b"<make>", factory)]).collect(),
            attributes: Reader { bytes: &[], at: 0 },
        })?;
        let methods = self[class].methods.start;
        for (index, erased) in (0..).zip(&descriptors) {
            lambda.write_method(&mut out, erased);
            self.generate(methods.plus(index), std::mem::take(&mut out.code))?;
        }
        if lambda.captured.is_empty() {
            return Ok(Linked {
                code: Code::Constant,
                k: self.new_permanent(class, 0).0,
                needs: None,
            });
        }
        let factory = methods.plus(descriptors.len() as i32);
        lambda.write_factory(&mut out);
        self.generate(factory, out.code)?;
        self.direct_call(factory)
    }
}
