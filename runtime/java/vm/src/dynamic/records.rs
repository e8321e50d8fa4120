//! Writes a record's `toString`, `hashCode` or `equals`.

use super::writer::Writer;
use crate::bytecode::Access::{GetField, Static};
use crate::bytecode::Instruction::{self, Compute, Load, Use};
use crate::class_file::{ClassFile, Member};
use crate::descriptor::primitive;
use crate::model::{Kind, flag};
use crate::ops::Code;

/// It leaves the result on the stack.
pub(super) fn write<'a>(
    out: &mut Writer<'a>,
    file: &'a ClassFile,
    name: &[u8],
    title: &str,
    arguments: &[u16],
) {
    let record = file.name(arguments[0]);
    let fields = arguments[2..].iter().map(|&index| file.method_handle(index).1);
    let read = |slot, field| [Load(Kind::Reference, slot), Use(GetField, field)];
    let boxed = |field: Member<'_>| primitive(field.descriptor[0]).map(|own| own.2.as_bytes());
    match name {
        b"toString" => {
            out.start_text();
            out.append_text(&[title.as_bytes(), b"["]);
            for (index, field) in fields.enumerate() {
                out.append_text(&[if index > 0 { b", " } else { b"" }, field.name, b"="]);
                out.code.extend(read(0, field));
                out.append(field.descriptor);
            }
            out.append_text(&[b"]"]);
            out.end_text();
        }
        b"hashCode" => {
            out.number(0);
            for field in fields {
                out.number(31);
                out.code.push(Compute(Code::IntMul, 2, Kind::Word));
                out.code.extend(read(0, field));
                match boxed(field) {
                    _ if field.descriptor == b"I" => {}
                    Some(own) => {
                        out.using(Static, own, b"hashCode", &[b"(", field.descriptor, b")I"])
                    }
                    None => out.using(
                        Static,
                        b"java/util/Objects",
                        b"hashCode",
                        &[b"(Ljava/lang/Object;)I"],
                    ),
                }
                out.code.push(Compute(Code::IntAdd, 2, Kind::Word));
            }
        }
        _ => {
            out.code.extend([Load(Kind::Reference, 1), Instruction::InstanceOf(record)]);
            out.require(Code::IfUnequal);
            for field in fields {
                out.code.extend(read(0, field).into_iter().chain(read(1, field)));
                match boxed(field) {
                    Some(own) => {
                        match field.descriptor {
                            b"I" => out.code.push(Compute(Code::IntXor, 2, Kind::Word)),
                            _ => out.using(
                                Static,
                                own,
                                b"compare",
                                &[b"(", field.descriptor, field.descriptor, b")I"],
                            ),
                        }
                        out.require(Code::IfEqual);
                    }
                    None => {
                        out.using(
                            Static,
                            b"java/util/Objects",
                            b"equals",
                            &[b"(Ljava/lang/Object;Ljava/lang/Object;)Z"],
                        );
                        out.require(Code::IfUnequal);
                    }
                }
            }
            out.number(1);
        }
    }
}

/// What a map may assume of a record that has this method from us.
pub(super) fn flag_for(file: &ClassFile, name: &[u8], arguments: &[u16]) -> u32 {
    match name {
        _ if arguments[2..].iter().any(|&index| file.method_handle(index).1.descriptor != b"I") => {
            0
        }
        b"hashCode" => flag::HASHES_INTS,
        b"equals" => flag::COMPARES_INTS,
        _ => 0,
    }
}
