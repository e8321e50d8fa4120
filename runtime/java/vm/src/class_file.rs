//! Reads class files, which it trusts. It reads only the part that is asked for, since a method is
//! first needed in the middle of a program, which pays for that.

/// A class of this name plus this ending replaces or adds some of the class's members.
pub(crate) const PATCH: &[u8] = b"Patch";

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Reader<'_> {
    pub(crate) fn u8(&mut self) -> u8 {
        self.at += 1;
        self.bytes[self.at - 1]
    }

    pub(crate) fn u16(&mut self) -> u16 {
        u16::from_be_bytes([self.u8(), self.u8()])
    }

    pub(crate) fn u32(&mut self) -> u32 {
        u32::from(self.u16()) << 16 | u32::from(self.u16())
    }

    /// A count, and then so many items.
    pub(crate) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.u16()).map(|_| item(self)).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub class: &'a [u8],
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
}

#[derive(Clone, Copy)]
pub(crate) enum Constant<'a> {
    Word(u32),
    Wide(u64),
    Text(&'a [u8]),
    Class(&'a [u8]),
}

pub(crate) struct Declaration<'a> {
    pub flags: u32,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    /// Where its `Code` attribute starts, or 0.
    pub code: u32,
}

pub(crate) struct Outline<'a> {
    pub flags: u32,
    pub name: &'a [u8],
    pub parent: Option<&'a [u8]>,
    pub interfaces: Vec<&'a [u8]>,
    pub fields: Vec<Declaration<'a>>,
    pub methods: Vec<Declaration<'a>>,
    pub attributes: Reader<'a>,
}

pub(crate) struct Body<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytecode: &'a [u8],
    /// The start, the end and the handler, and what it catches.
    pub handlers: Vec<([u16; 3], Option<&'a [u8]>)>,
    pub attributes: Reader<'a>,
}

pub(crate) struct Local<'a> {
    pub scope: std::ops::Range<u16>,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    pub slot: u16,
}

pub(crate) struct ClassFile {
    pub bytes: Vec<u8>,
    /// Where each constant starts, after its tag.
    pool: Vec<u32>,
    after_pool: usize,
    /// If it is a patch, the constant that names it.
    patch: u16,
}

impl ClassFile {
    pub(crate) fn new(bytes: Vec<u8>, is_patch: bool) -> Self {
        let mut reader = Reader { bytes: &bytes, at: 8 };
        let (mut pool, mut index) = (vec![0; reader.u16().into()], 1);
        while index < pool.len() {
            let tag = reader.u8();
            pool[index] = reader.at as u32;
            index += 1 + usize::from(matches!(tag, 5 | 6));
            let size = match tag {
                1 => reader.u16().into(),
                7 | 8 | 16 => 2,
                15 => 3,
                5 | 6 => 8,
                _ => 4,
            };
            reader.at += size;
        }
        let (after_pool, _flags, own) = (reader.at, reader.u16(), reader.u16());
        ClassFile { pool, after_pool, patch: if is_patch { own } else { 0 }, bytes }
    }

    fn entry(&self, index: u16) -> Reader<'_> {
        Reader { bytes: &self.bytes, at: self.pool[usize::from(index)] as usize }
    }

    pub(crate) fn text(&self, index: u16) -> &[u8] {
        let mut reader = self.entry(index);
        let length = reader.u16().into();
        &self.bytes[reader.at..][..length]
    }

    /// For a constant that only points at a text.
    pub(crate) fn name(&self, index: u16) -> &[u8] {
        let name = self.text(self.entry(index).u16());
        if index == self.patch { &name[..name.len() - PATCH.len()] } else { name }
    }

    fn name_and_type(&self, index: u16) -> (&[u8], &[u8]) {
        let mut reader = self.entry(index);
        (self.text(reader.u16()), self.text(reader.u16()))
    }

    pub(crate) fn member(&self, index: u16) -> Member<'_> {
        let mut reader = self.entry(index);
        let (class, (name, descriptor)) =
            (self.name(reader.u16()), self.name_and_type(reader.u16()));
        Member { class, name, descriptor }
    }

    /// The number of its kind, and its member.
    pub(crate) fn method_handle(&self, index: u16) -> (u8, Member<'_>) {
        let mut reader = self.entry(index);
        (reader.u8(), self.member(reader.u16()))
    }

    /// The number of its bootstrap method, its name and its descriptor.
    pub(crate) fn call_site(&self, index: u16) -> (u16, (&[u8], &[u8])) {
        let mut reader = self.entry(index);
        (reader.u16(), self.name_and_type(reader.u16()))
    }

    pub(crate) fn constant(&self, index: u16) -> Constant<'_> {
        let mut reader = self.entry(index);
        match self.bytes[reader.at - 1] {
            3 | 4 => Constant::Word(reader.u32()),
            5 | 6 => Constant::Wide(u64::from(reader.u32()) << 32 | u64::from(reader.u32())),
            7 => Constant::Class(self.name(index)),
            8 => Constant::Text(self.name(index)),
            tag => panic!("a constant of kind {tag} is not supported"),
        }
    }

    /// Leaves the reader after the attributes.
    pub(crate) fn attribute<'a>(&self, reader: &mut Reader<'a>, name: &str) -> Option<Reader<'a>> {
        let mut found = None;
        for _ in 0..reader.u16() {
            let (own, length) = (self.text(reader.u16()), reader.u32());
            found = if own == name.as_bytes() { Some(*reader) } else { found };
            reader.at += length as usize;
        }
        found
    }

    pub(crate) fn outline(&self) -> Outline<'_> {
        let mut reader = Reader { bytes: &self.bytes, at: self.after_pool };
        let declaration = |reader: &mut Reader<'_>| Declaration {
            flags: reader.u16().into(),
            name: self.text(reader.u16()),
            descriptor: self.text(reader.u16()),
            code: self.attribute(reader, "Code").map_or(0, |code| code.at as u32),
        };
        Outline {
            flags: reader.u16().into(),
            name: self.name(reader.u16()),
            parent: Some(reader.u16()).filter(|&index| index != 0).map(|index| self.name(index)),
            interfaces: reader.list(|reader| self.name(reader.u16())),
            fields: reader.list(declaration),
            methods: reader.list(declaration),
            attributes: reader,
        }
    }

    pub(crate) fn class_attribute(&self, name: &str) -> Option<Reader<'_>> {
        self.attribute(&mut self.outline().attributes, name)
    }

    pub(crate) fn body(&self, at: u32) -> Body<'_> {
        let mut reader = Reader { bytes: &self.bytes, at: at as usize };
        let (max_stack, max_locals, length) = (reader.u16(), reader.u16(), reader.u32() as usize);
        let bytecode = &self.bytes[reader.at..][..length];
        reader.at += length;
        let handlers = reader.list(|reader| {
            let (places, caught) = ([reader.u16(), reader.u16(), reader.u16()], reader.u16());
            (places, (caught != 0).then(|| self.name(caught)))
        });
        Body { max_stack, max_locals, bytecode, handlers, attributes: reader }
    }

    /// Each place in the bytecode at which a line starts, with that line.
    pub(crate) fn lines(&self, body: &Body<'_>) -> Vec<(u16, u16)> {
        let table = self.attribute(&mut { body.attributes }, "LineNumberTable");
        table.map_or(Vec::new(), |mut own| own.list(|own| (own.u16(), own.u16())))
    }

    pub(crate) fn locals(&self, body: &Body<'_>) -> Vec<Local<'_>> {
        let table = self.attribute(&mut { body.attributes }, "LocalVariableTable");
        let local = |own: &mut Reader<'_>| {
            let (start, length) = (own.u16(), own.u16());
            let (name, descriptor) = (self.text(own.u16()), self.text(own.u16()));
            Local { scope: start..start + length, name, descriptor, slot: own.u16() }
        };
        table.map_or(Vec::new(), |mut own| own.list(local))
    }
}
