//! Replaces an operation that refers to something by name with one that has its address.

use bytemuck::Contiguous;

use crate::bytecode::Access;
use crate::layout::STATE;
use crate::memory::Ptr;
use crate::model::{Class, Kind, Method, flag};
use crate::ops::{Code, Op, Site, Wanted};
use crate::{Result, Vm};

/// A volatile field of the library is read through the method of this name plus the field's, if there is one.
const READER_PREFIX: &[u8] = b"read$";

pub(crate) struct Linked {
    pub code: Code,
    pub k: u32,
    /// The class that must be initialised before it runs.
    pub needs: Option<Ptr<Class>>,
}

impl Vm {
    #[cold]
    #[inline(never)]
    pub(crate) fn link(&mut self, op: Ptr<Op>) -> Result<()> {
        let before = self[op];
        let linked = self.resolve(self[self[STATE].frame].method, Ptr::at(before.k))?;
        if let Some(class) = linked.needs {
            self.initialise(class)?;
            if self[class].flags & flag::READY == 0 {
                self.provisional.push((class, op, before));
            }
        }
        self.rewrite(op, &linked);
        Ok(())
    }

    pub(crate) fn rewrite(&mut self, op: Ptr<Op>, linked: &Linked) {
        (self[op].code, self[op].k) = (linked.code as u16, linked.k);
    }

    /// What was linked while a class was initialised must fail again if that has failed.
    pub(crate) fn end_provisional_links(&mut self, class: Ptr<Class>, is_ready: bool) {
        let ended = Vec::from_iter(self.provisional.extract_if(.., |own| own.0 == class));
        for (_, op, before) in ended.into_iter().filter(|_| !is_ready) {
            self[op] = before;
        }
    }

    /// It runs no Java. `caller` is the method that has the site.
    pub(crate) fn resolve(&mut self, caller: Ptr<Method>, site: Ptr<Site>) -> Result<Linked> {
        let site = self[site];
        let wanted = Wanted::from_integer(site.wanted).expect("the translator wrote it");
        if wanted == Wanted::Dynamic {
            return self.resolve_dynamic(caller, site.detail);
        }
        let class = match self.load(site.class) {
            // No object can be of a class that the library lacks.
            Err(_) if wanted == Wanted::InstanceOf => {
                return Ok(Linked { code: Code::Constant, k: 0, needs: None });
            }
            loaded => loaded?,
        };
        let (code, k) = match wanted {
            Wanted::Mirror => (Code::Constant, self.mirror(class)?.0),
            Wanted::New => (Code::New, class.0),
            Wanted::NewArray => (Code::NewArray, class.0),
            Wanted::Cast => (Code::Cast, class.0),
            Wanted::InstanceOf => (Code::InstanceOf, class.0),
            _ => return self.resolve_member(class, site),
        };
        Ok(Linked { code, k, needs: (wanted == Wanted::New).then_some(class) })
    }

    fn resolve_member(&mut self, class: Ptr<Class>, site: Site) -> Result<Linked> {
        let access = Access::from_integer(site.detail.into()).expect("the translator wrote it");
        let name = self.name(site.name).to_vec();
        if matches!(access, Access::Virtual | Access::Special | Access::Static) {
            let method = self.find_method(class, site.name, site.descriptor);
            let method = method.ok_or_else(|| self.refuse_member(class, &name))?;
            let is_fixed = self[method].flags & (flag::PRIVATE | flag::FINAL) != 0
                || self[class].flags & flag::FINAL != 0;
            return match access == Access::Virtual && !is_fixed {
                true => Ok(Linked { code: Code::CallVirtual, k: method.0, needs: None }),
                false => self.direct_call(method),
            };
        }
        let (owner, field) =
            self.find_field(class, &name).ok_or_else(|| self.refuse_member(class, &name))?;
        let is_reader = |&own: &Ptr<Method>| {
            self.name(self[own].name).strip_prefix(READER_PREFIX) == Some(&name)
        };
        let may_have_reader = field.flags & flag::VOLATILE != 0 && !self.is_own(owner);
        let reader = self[owner].methods.iter().take_while(|_| may_have_reader).find(is_reader);
        if let (Some(reader), Access::GetField | Access::GetStatic) = (reader, access) {
            return self.direct_call(reader);
        }
        let kind = Kind::of(self.name(field.descriptor));
        let code = match (access, kind == Some(Kind::Wide)) {
            (Access::GetStatic, false) => Code::GetStatic,
            (Access::GetStatic, true) => Code::GetStaticWide,
            (Access::PutStatic, false) => Code::PutStatic,
            (Access::PutStatic, true) => Code::PutStaticWide,
            (Access::GetField, false) => Code::GetWord,
            (Access::GetField, true) => Code::GetWide,
            (_, true) => Code::PutWide,
            _ if kind == Some(Kind::Reference) => Code::PutReference,
            _ => Code::PutWord,
        };
        Ok(Linked {
            code,
            k: field.offset,
            needs: (field.flags & flag::STATIC != 0).then_some(owner),
        })
    }

    pub(crate) fn direct_call(&mut self, method: Ptr<Method>) -> Result<Linked> {
        self.prepare(method)?;
        let Method { class, flags, native, code, .. } = self[method];
        let is_static = flags & flag::STATIC != 0;
        let (code, k) = match (is_static, native != 0) {
            (true, true) => (Code::NativeStatic, method.0),
            (true, false) => (Code::CallStatic, method.0),
            (false, true) => (Code::NativeDirect, method.0),
            // Every constructor ends in one that does nothing, and many a method only reads a field.
            (false, false) => match self.slice(code) {
                [only]
                    if only.is(Code::Return)
                        && self.name(self[method].descriptor).ends_with(b"V") =>
                {
                    (Code::CheckNull, 0)
                }
                [get, end]
                    if get.b == Kind::Reference.offset(0)
                        && end.b == get.a
                        && end.is(Code::Return)
                        && get.is(Code::GetWord) =>
                {
                    (Code::GetWord, get.k)
                }
                _ => (Code::CallDirect, method.0),
            },
        };
        Ok(Linked { code, k, needs: is_static.then_some(class) })
    }
}
