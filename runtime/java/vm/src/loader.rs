//! Loads classes, and runs their initialisers.

use bytemuck::Zeroable;

use crate::class_file::{ClassFile, Declaration, Outline, PATCH};
use crate::descriptor::{self, PRIMITIVES};
use crate::layout::{BUCKETS, STATE, SYMBOLS};
use crate::memory::{List, Ptr};
use crate::model::{Class, FIRST_FIELD, Field, Kind, Method, Ref, Symbol, flag};
use crate::{Result, Stop, Vm};

const PLAIN_TYPE: u32 = flag::PUBLIC | flag::FINAL | flag::ABSTRACT | flag::STARTED | flag::READY;

impl Vm {
    pub(crate) fn symbol(&mut self, name: &[u8]) -> Ptr<Symbol> {
        let bucket = SYMBOLS.plus((crate::strings::hash_of(name) % BUCKETS) as i32);
        let mut chain =
            std::iter::successors(self[bucket].non_null(), |&own| self[own].next.non_null());
        let found = chain.find(|&own| self.name(own) == name);
        found.unwrap_or_else(|| {
            self[bucket] = self.store(Symbol {
                next: self[bucket],
                class: Ptr::NULL,
                length: name.len() as u32,
            });
            self.store_all(name);
            self[bucket]
        })
    }

    pub(crate) fn name(&self, symbol: Ptr<Symbol>) -> &[u8] {
        self.memory.bytes(symbol.plus(1).0, 0, self[symbol].length)
    }

    /// As class files spell it.
    pub(crate) fn name_of(&self, class: Ptr<Class>) -> &[u8] {
        self.name(self[class].name)
    }

    /// As `Class.getName` gives it.
    pub fn class_name(&self, class: Ptr<Class>) -> String {
        descriptor::dotted(self.name_of(class))
    }

    pub fn is_own(&self, class: Ptr<Class>) -> bool {
        self[class].file.length > 0
    }

    /// `name` has slashes.
    pub fn class(&mut self, name: impl AsRef<[u8]>) -> Result<Ptr<Class>> {
        let name = self.symbol(name.as_ref());
        self.load(name)
    }

    pub(crate) fn load(&mut self, symbol: Ptr<Symbol>) -> Result<Ptr<Class>> {
        if let Some(class) = self[symbol].class.non_null() {
            return Ok(class);
        }
        let name = self.name(symbol).to_vec();
        if let [b'[', element @ ..] = &*name {
            return self.define_array(symbol, element);
        } else if let Some(&(letter, _, _, size)) =
            PRIMITIVES.iter().find(|own| own.1.as_bytes() == name)
        {
            return Ok(self.register(Class {
                name: symbol,
                flags: PLAIN_TYPE,
                letter: letter.into(),
                size,
                ..Class::zeroed()
            }));
        } else if let Some(index) = self.own_files.iter().position(|own| own.0 == symbol) {
            let (_, file) = self.own_files.swap_remove(index);
            let class = self.define(file.outline())?;
            self[class].file = self.store_all(&file.bytes);
            return Ok(class);
        }
        let file = self.library_file(&name, false).ok_or_else(|| self.refuse_class(&name))?;
        let (mut outline, patch) = (file.outline(), self.library_file(&name, true));
        if let Some(patch) = &patch {
            apply(patch.outline(), &mut outline);
        }
        self.define(outline)
    }

    fn library_file(&self, name: &[u8], is_patch: bool) -> Option<ClassFile> {
        let path = [name, if is_patch { PATCH } else { b"" }, b".class"].concat();
        Some(ClassFile::new(self.host.read(&String::from_utf8_lossy(&path))?, is_patch))
    }

    pub(crate) fn class_file(&self, class: Ptr<Class>, is_patch: bool) -> Option<ClassFile> {
        match self.is_own(class) {
            true => Some(ClassFile::new(self.slice(self[class].file).into(), false)),
            false => self.library_file(self.name_of(class), is_patch),
        }
    }

    pub(crate) fn file_of(&self, method: Ptr<Method>) -> ClassFile {
        let Method { class, flags, .. } = self[method];
        self.class_file(class, flags & flag::PATCHED != 0).expect("it was loaded from that file")
    }

    fn register(&mut self, class: Class) -> Ptr<Class> {
        self[class.name].class = self.store(class);
        self[class.name].class
    }

    fn define_array(&mut self, name: Ptr<Symbol>, element: &[u8]) -> Result<Ptr<Class>> {
        let (element, parent) =
            (self.class(descriptor::class_of(element))?, self.class("java/lang/Object")?);
        let interfaces = [self.class("java/lang/Cloneable")?, self.class("java/io/Serializable")?];
        let (interfaces, size) = (
            self.store_all(&interfaces),
            if self[element].letter == 0 { 4 } else { self[element].size },
        );
        Ok(self.register(Class {
            name,
            flags: PLAIN_TYPE,
            parent,
            interfaces,
            size,
            element,
            ..Class::zeroed()
        }))
    }

    pub(crate) fn define(&mut self, outline: Outline<'_>) -> Result<Ptr<Class>> {
        let parent = outline.parent.map(|name| self.class(name)).transpose()?;
        let interfaces =
            outline.interfaces.iter().map(|name| self.class(name)).collect::<Result<Vec<_>>>()?;
        let mut size = parent.map_or(FIRST_FIELD, |parent| self[parent].size);
        let mut references =
            parent.map_or(Vec::new(), |parent| self.slice(self[parent].references).into());
        let mut fields = Vec::with_capacity(outline.fields.len());
        for Declaration { flags, name, descriptor, .. } in outline.fields {
            let kind = Kind::of(descriptor).expect("no field is void");
            let bytes = 4 * u32::from(kind.slots());
            let offset = match (flags & flag::STATIC != 0, kind == Kind::Reference) {
                (true, true) => self.new_root().0,
                (true, false) => self.reserve(bytes),
                (false, is_reference) => {
                    references.extend(is_reference.then_some(size));
                    size += bytes;
                    size - bytes
                }
            };
            fields.push(Field {
                name: self.symbol(name),
                descriptor: self.symbol(descriptor),
                flags,
                offset,
            });
        }
        let record = Class {
            name: self.symbol(outline.name),
            flags: outline.flags,
            parent: parent.unwrap_or(Ptr::NULL),
            interfaces: self.store_all(&interfaces),
            fields: self.store_all(&fields),
            references: self.store_all(&references),
            size,
            ..Class::zeroed()
        };
        let class = self.register(record);
        let methods = Vec::from_iter(outline.methods.iter().map(|own| self.declare(class, own)));
        self[class].methods = self.store_all(&methods);
        Ok(class)
    }

    pub(crate) fn declare(&mut self, class: Ptr<Class>, own: &Declaration<'_>) -> Method {
        Method {
            class,
            name: self.symbol(own.name),
            descriptor: self.symbol(own.descriptor),
            flags: own.flags,
            source: own.code,
            code: List { start: crate::image::UNPREPARED, length: 0 },
            ..Method::zeroed()
        }
    }

    pub(crate) fn ancestors(&self, class: Ptr<Class>) -> impl Iterator<Item = Ptr<Class>> {
        std::iter::successors(Some(class), |&own| self[own].parent.non_null())
    }

    /// With one thread, a class that has started is being initialised by the caller, who may use it.
    pub fn initialise(&mut self, class: Ptr<Class>) -> Result<()> {
        if self[class].flags & flag::FAILED != 0 {
            let message = format!("Could not initialize class {}", self.class_name(class));
            return Err(self.throw("java/lang/NoClassDefFoundError", &message));
        } else if self[class].flags & flag::STARTED != 0 {
            return Ok(());
        }
        self[class].flags |= flag::STARTED;
        let result = self.run_initialisers(class);
        self[class].flags |= if result.is_ok() { flag::READY } else { flag::FAILED };
        self.end_provisional_links(class, result.is_ok());
        result
    }

    fn run_initialisers(&mut self, class: Ptr<Class>) -> Result<()> {
        if self[class].flags & flag::INTERFACE == 0 {
            self[class].parent.non_null().map(|parent| self.initialise(parent)).transpose()?;
            for interface in self.all_interfaces(class) {
                let is_default =
                    |own: Ptr<Method>| self[own].flags & (flag::ABSTRACT | flag::STATIC) == 0;
                if self[interface].methods.iter().any(is_default) {
                    self.initialise(interface)?;
                }
            }
        }
        let (name, descriptor) = (self.symbol(b"<clinit>"), self.symbol(b"()V"));
        match self.declared(class, name, descriptor).map(|method| self.call(method, &[])) {
            Some(Err(Stop::Thrown)) => Err(self.throw_from_initialiser()),
            result => result.transpose().map(drop),
        }
    }

    /// Its `java.lang.Class`.
    pub(crate) fn mirror(&mut self, class: Ptr<Class>) -> Result<Ref> {
        if self[class].mirror.is_null() {
            let of_mirrors = self.class("java/lang/Class")?;
            let mirror = self.new_permanent(of_mirrors, 0);
            self[class].mirror = mirror;
            self.set(mirror.0, self[STATE].mirror_offset, class);
            if let Some(element) = self[class].element.non_null() {
                let element = self.mirror(element)?;
                self.set(mirror.0, self.offset_of(of_mirrors, "componentType"), element);
            }
        }
        Ok(self[class].mirror)
    }

    pub(crate) fn mirrored(&self, mirror: Ref) -> Ptr<Class> {
        self.get(mirror.0, self[STATE].mirror_offset)
    }
}

/// A patch declares what it uses of the class again: the fields as they are, and the methods as `native`.
/// Its constructors are only there to please the compiler.
fn apply<'a>(patch: Outline<'a>, class: &mut Outline<'a>) {
    for field in patch.fields {
        if class.fields.iter().all(|own| own.name != field.name) {
            class.fields.push(field);
        }
    }
    for method in patch.methods.into_iter().filter(|own| own.name != b"<init>") {
        let is_same = |own: &&mut Declaration<'_>| {
            (own.name, own.descriptor) == (method.name, method.descriptor)
        };
        match class.methods.iter_mut().find(is_same) {
            Some(_) if method.flags & flag::NATIVE != 0 => {}
            Some(own) => {
                (own.flags, own.code) = (own.flags & !flag::NATIVE | flag::PATCHED, method.code)
            }
            None => {
                class.methods.push(Declaration { flags: method.flags | flag::PATCHED, ..method })
            }
        }
    }
}
