//! Finds members, the method that a call means for an object, and whether one type is another.

use bytemuck::{Pod, Zeroable};

use crate::descriptor::package_of;
use crate::layout::{SELECTIONS, SELECTIONS_BYTES, STATE};
use crate::memory::Ptr;
use crate::model::{Class, Field, Method, Ref, Symbol, flag};
use crate::{Result, Vm};

/// One table keeps both kinds of answer, so a class needs no tables of its own.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Selection {
    class: Ptr<Class>,
    /// A method, or another class.
    question: u32,
    /// The method to run, or 1 if the class is a kind of the other.
    answer: u32,
    padding: u32,
}

const ENTRY: u32 = size_of::<Selection>() as u32;

#[inline(always)]
fn entry_at(hash: u32) -> Ptr<Selection> {
    Ptr::at(SELECTIONS + (hash & (SELECTIONS_BYTES - ENTRY)))
}

#[inline(always)]
fn first_entry(class: Ptr<Class>, question: u32) -> Ptr<Selection> {
    entry_at((class.0 ^ question << 7).wrapping_mul(0x9E37_79B1) >> 14)
}

impl Vm {
    #[inline(always)]
    fn recall(
        &mut self,
        class: Ptr<Class>,
        question: u32,
        find: fn(&mut Vm, Ptr<Class>, u32) -> u32,
    ) -> u32 {
        let entry = &self[first_entry(class, question)];
        if entry.class == class && entry.question == question {
            return entry.answer;
        }
        self.recall_slowly(class, question, find)
    }

    #[inline(never)]
    fn recall_slowly(
        &mut self,
        class: Ptr<Class>,
        question: u32,
        find: fn(&mut Vm, Ptr<Class>, u32) -> u32,
    ) -> u32 {
        let entry_for = |vm: &Vm| {
            let mut at = first_entry(class, question);
            while !vm[at].class.is_null() && (vm[at].class != class || vm[at].question != question)
            {
                at = entry_at(at.plus(1).0 - SELECTIONS);
            }
            at
        };
        let known = self[entry_for(self)];
        if !known.class.is_null() {
            return known.answer;
        }
        let answer = find(self, class, question);
        if self[STATE].selections >= SELECTIONS_BYTES / ENTRY / 4 * 3 {
            self.clear(SELECTIONS..SELECTIONS + SELECTIONS_BYTES);
            self[STATE].selections = 0;
        }
        let at = entry_for(self);
        self[at] = Selection { class, question, answer, padding: 0 };
        self[STATE].selections += 1;
        answer
    }

    /// Whether a variable of this class can hold it.
    #[inline(always)]
    pub(crate) fn may_be(&mut self, object: Ref, class: Ptr<Class>) -> bool {
        object.is_null()
            || class == self[STATE].object
            || self.is_kind_of(self[object].class, class)
    }

    #[inline(always)]
    pub fn is_kind_of(&mut self, class: Ptr<Class>, other: Ptr<Class>) -> bool {
        class == other
            || self.recall(class, other.0, |vm, class, other| {
                vm.descends(class, Ptr::at(other)).into()
            }) != 0
    }

    pub(crate) fn descends(&self, class: Ptr<Class>, other: Ptr<Class>) -> bool {
        let Class { parent, interfaces, element, .. } = self[class];
        if !element.is_null() && !self[other].element.is_null() {
            return self.descends(element, self[other].element);
        }
        let mut supertypes =
            parent.non_null().into_iter().chain(self.slice(interfaces).iter().copied());
        class == other || supertypes.any(|own| self.descends(own, other))
    }

    /// Each comes after those that it extends.
    pub(crate) fn all_interfaces(&self, class: Ptr<Class>) -> Vec<Ptr<Class>> {
        fn add(vm: &Vm, class: Ptr<Class>, all: &mut Vec<Ptr<Class>>) {
            for &interface in vm.slice(vm[class].interfaces) {
                if !all.contains(&interface) {
                    add(vm, interface, all);
                    all.push(interface);
                }
            }
        }
        let mut all = Vec::new();
        self.ancestors(class).for_each(|own| add(self, own, &mut all));
        all
    }

    pub(crate) fn declared(
        &self,
        class: Ptr<Class>,
        name: Ptr<Symbol>,
        descriptor: Ptr<Symbol>,
    ) -> Option<Ptr<Method>> {
        self[class]
            .methods
            .iter()
            .find(|&own| self[own].name == name && self[own].descriptor == descriptor)
    }

    pub(crate) fn find_method(
        &self,
        class: Ptr<Class>,
        name: Ptr<Symbol>,
        descriptor: Ptr<Symbol>,
    ) -> Option<Ptr<Method>> {
        let inherited = self.ancestors(class).find_map(|own| self.declared(own, name, descriptor));
        inherited.or_else(|| self.default_method(class, name, descriptor))
    }

    /// Of the interfaces' methods that no other of them overrides, one with code comes first.
    fn default_method(
        &self,
        class: Ptr<Class>,
        name: Ptr<Symbol>,
        descriptor: Ptr<Symbol>,
    ) -> Option<Ptr<Method>> {
        let all = self
            .all_interfaces(class)
            .into_iter()
            .filter_map(|own| self.declared(own, name, descriptor));
        let all = Vec::from_iter(
            all.filter(|&own| self[own].flags & (flag::STATIC | flag::PRIVATE) == 0),
        );
        let is_overridden = |own: Ptr<Method>| {
            all.iter()
                .any(|&other| other != own && self.descends(self[other].class, self[own].class))
        };
        all.iter()
            .copied()
            .filter(|&own| !is_overridden(own))
            .min_by_key(|&own| self[own].flags & flag::ABSTRACT)
    }

    /// What runs when `called` is called on an object of this class.
    #[inline(always)]
    pub fn select(&mut self, class: Ptr<Class>, called: Ptr<Method>) -> Ptr<Method> {
        Ptr::at(self.recall(class, called.0, |vm, class, called| {
            vm.find_override(class, Ptr::at(called)).0
        }))
    }

    fn find_override(&self, class: Ptr<Class>, called: Ptr<Method>) -> Ptr<Method> {
        let Method { name, descriptor, .. } = self[called];
        let package = |method: Ptr<Method>| package_of(self.name_of(self[method].class));
        let overrides = |own: Ptr<Method>, base: Ptr<Method>| {
            self[own].flags & (flag::PRIVATE | flag::STATIC) == 0
                && (self[base].flags & (flag::PUBLIC | flag::PROTECTED) != 0
                    || package(own) == package(base))
        };
        let all = Vec::from_iter(
            self.ancestors(class).filter_map(|own| self.declared(own, name, descriptor)),
        );
        // From the top down, since a class may open a method of its package to all who extend it.
        let last = all.iter().rev().fold(None, |found, &own| {
            let is_next = overrides(own, called) || found.is_some_and(|base| overrides(own, base));
            if is_next { Some(own) } else { found }
        });
        last.or_else(|| self.default_method(class, name, descriptor)).unwrap_or(called)
    }

    /// With the class that declares it.
    pub(crate) fn find_field(&self, class: Ptr<Class>, name: &[u8]) -> Option<(Ptr<Class>, Field)> {
        let Class { fields, interfaces, parent, .. } = self[class];
        let own = self.slice(fields).iter().find(|own| self.name(own.name) == name);
        let mut supertypes = self.slice(interfaces).iter().copied().chain(parent.non_null());
        own.map(|field| (class, *field))
            .or_else(|| supertypes.find_map(|own| self.find_field(own, name)))
    }

    /// For a field of the library that the machine relies on.
    pub(crate) fn offset_of(&self, class: Ptr<Class>, name: &str) -> u32 {
        self.find_field(class, name.as_bytes())
            .unwrap_or_else(|| panic!("there is no field {name}"))
            .1
            .offset
    }

    pub fn method(
        &mut self,
        class: Ptr<Class>,
        name: &str,
        descriptor: &str,
    ) -> Result<Ptr<Method>> {
        let [own, descriptor] = [name, descriptor].map(|text| self.symbol(text.as_bytes()));
        self.find_method(class, own, descriptor)
            .ok_or_else(|| self.refuse_member(class, name.as_bytes()))
    }

    /// Initialises the class first. The arguments are roots, since that may move them.
    pub fn call_static(
        &mut self,
        class: &str,
        name: &str,
        descriptor: &str,
        roots: &[Ptr<Ref>],
    ) -> Result<u64> {
        let class = self.class(class)?;
        self.initialise(class)?;
        let method = self.method(class, name, descriptor)?;
        self.call(method, &Vec::from_iter(roots.iter().map(|&root| self[root])))
    }
}
