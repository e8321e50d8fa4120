//! Writes a frame's variables for a person, without running Java.

use crate::layout::STATE;
use crate::memory::Ptr;
use crate::model::{FIRST_ELEMENT, Field, Frame, Kind, Method, Ref, flag};
use crate::{Arguments, Vm};

const MAX_VARIABLES: usize = 40;
const MAX_VALUE_BYTES: usize = 200;
const MAX_ITEMS: usize = 20;
const MAX_DEPTH: usize = 3;

/// The first letter of its type, and its address.
type Value = (u8, u32);

fn joined(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        text += if index > 0 { ", " } else { "" };
        if index == MAX_ITEMS || text.len() > MAX_VALUE_BYTES {
            return text + "...";
        }
        text += &item;
    }
    text
}

impl Vm {
    /// Its locals, then the fields of `this`, and then the static fields of its class.
    pub fn variables(&self, frame: Ptr<Frame>) -> Vec<(String, String)> {
        let (Frame { method, slots, .. }, origin) = (self[frame], self.origin(frame));
        let (file, class) = (self.file_of(method), self[method].class);
        let (mut all, mut this) = (Vec::<(String, Value)>::new(), None);
        for local in file
            .locals(&file.body(self[method].source))
            .iter()
            .filter(|own| own.scope.contains(&origin))
        {
            let at = slots
                + u32::from(Kind::of(local.descriptor).map_or(0, |kind| kind.offset(local.slot)));
            match local.name {
                b"this" => this = self.get::<Ref>(at, 0).non_null(),
                name => all.push((String::from_utf8_lossy(name).into(), (local.descriptor[0], at))),
            }
        }
        let fields =
            this.into_iter().flat_map(|this| self.fields_of(this, |vm, class| vm.is_own(class)));
        let is_shown = |own: &&Field| {
            own.flags & (flag::STATIC | flag::FINAL | flag::SYNTHETIC) == flag::STATIC
        };
        let statics =
            self.slice(self[class].fields).iter().filter(is_shown).map(|own| self.named(own, 0));
        for (name, value) in fields.chain(statics) {
            let is_hidden = all.iter().any(|own| own.0 == name);
            all.push((if is_hidden { format!("this.{name}") } else { name }, value));
        }
        let written = |(name, value)| {
            let mut text = self.show(value, MAX_DEPTH);
            if text.len() > MAX_VALUE_BYTES {
                text.replace_range(text.floor_char_boundary(MAX_VALUE_BYTES - 3).., "...");
            }
            (name, text)
        };
        all.into_iter().take(MAX_VARIABLES).map(written).collect()
    }

    fn named(&self, field: &Field, base: u32) -> (String, Value) {
        (
            String::from_utf8_lossy(self.name(field.name)).into(),
            (self.name(field.descriptor)[0], base + field.offset),
        )
    }

    fn fields_of(
        &self,
        object: Ref,
        is_wanted: fn(&Vm, Ptr<crate::Class>) -> bool,
    ) -> impl Iterator<Item = (String, Value)> {
        let classes = self.ancestors(self[object].class).filter(move |&own| is_wanted(self, own));
        let fields = classes.flat_map(|own| self.slice(self[own].fields));
        // What a volatile field holds may not be what it reads as.
        fields
            .filter(|own| own.flags & (flag::STATIC | flag::SYNTHETIC | flag::VOLATILE) == 0)
            .map(move |own| self.named(own, object.0))
    }

    /// As it would be written.
    pub fn show_call(&self, method: Ptr<Method>, arguments: Arguments) -> String {
        let (mut slot, Method { name, descriptor, flags, .. }) = (0, self[method]);
        slot += u16::from(flags & flag::STATIC == 0);
        let show = |own: &[u8]| {
            let kind = Kind::of(own)?;
            slot += kind.slots();
            Some(self.show(
                (own[0], arguments.0 + u32::from(kind.offset(slot - kind.slots()))),
                MAX_DEPTH,
            ))
        };
        let shown = Vec::from_iter(
            crate::descriptor::split(self.name(descriptor)).0.into_iter().filter_map(show),
        );
        format!("{}({})", String::from_utf8_lossy(self.name(name)), shown.join(", "))
    }

    /// `None` if the method has none.
    pub fn show_result(&self, method: Ptr<Method>, bits: u64) -> Option<String> {
        let letter = crate::descriptor::split(self.name(self[method].descriptor)).1[0];
        (letter != b'V').then(|| self.show_bits(letter, bits, MAX_DEPTH))
    }

    fn show(&self, (letter, at): Value, depth: usize) -> String {
        self.show_bits(letter, self.get(at, 0), depth)
    }

    /// The bits above those of its type may be anything.
    fn show_bits(&self, letter: u8, bits: u64, depth: usize) -> String {
        match letter {
            b'Z' => (bits as u8 != 0).to_string(),
            b'B' => (bits as i8).to_string(),
            b'S' => (bits as i16).to_string(),
            b'C' => format!("{:?}", char::from_u32((bits as u16).into()).unwrap_or('\u{FFFD}')),
            b'I' => (bits as i32).to_string(),
            b'J' => (bits as i64).to_string(),
            b'F' => format!("{:?}", f32::from_bits(bits as u32)).replace("inf", "Infinity"),
            b'D' => format!("{:?}", f64::from_bits(bits)).replace("inf", "Infinity"),
            _ => self.show_object(Ref::at(bits as u32), depth),
        }
    }

    /// The field of the library's class, even if the program's has one of the same name.
    fn part<T: bytemuck::Pod>(&self, object: Ref, name: &str) -> T {
        let class = self.ancestors(self[object].class).find(|&own| !self.is_own(own));
        self.get(object.0, self.offset_of(class.unwrap_or(self[STATE].object), name))
    }

    fn show_object(&self, object: Ref, depth: usize) -> String {
        let Some(class) = object.non_null().map(|own| self[own].class) else {
            return "null".into();
        };
        let (name, inner) =
            (self.name_of(class), |own| self.show_object(own, depth.saturating_sub(1)));
        if class == self[STATE].string {
            return format!("{:?}", self.text(object, MAX_VALUE_BYTES));
        } else if let Some(boxed) =
            crate::descriptor::PRIMITIVES.iter().find(|own| own.2.as_bytes() == name)
        {
            return self.show((boxed.0, object.0 + self.offset_of(class, "value")), depth);
        } else if self.is_named(object, b"java/lang/Enum") {
            return self
                .part::<Ref>(object, "name")
                .non_null()
                .map_or(String::new(), |own| self.text(own, MAX_VALUE_BYTES));
        } else if self[class].flags & flag::HIDDEN != 0 {
            return "a lambda".into();
        } else if depth == 0 {
            return "...".into();
        } else if name == b"java/lang/StringBuilder" {
            return format!(
                "{:?}",
                self.text(object, self.part::<u32>(object, "count").min(200) as usize)
            );
        } else if let Some(element) = self[class].element.non_null() {
            let item = |index| {
                self.show(
                    (
                        self[element].letter as u8,
                        object.0 + FIRST_ELEMENT + index * self[class].size,
                    ),
                    depth - 1,
                )
            };
            return format!("[{}]", joined((0..self[object].length).map(item)));
        } else if let Some(entries) = self.entries_of(object) {
            let entry = |own| {
                format!("{}={}", inner(self.part(own, "key")), inner(self.part(own, "value")))
            };
            return format!("{{{}}}", joined(entries.into_iter().map(entry)));
        } else if let Some(items) = self.items_of(object) {
            return format!("[{}]", joined(items.into_iter().map(inner)));
        }
        let fields = self.fields_of(object, |vm, class| !vm.name_of(class).starts_with(b"java/"));
        format!(
            "{}[{}]",
            self.simple_name(class),
            joined(fields.map(|(name, value)| format!("{name}={}", self.show(value, depth - 1))))
        )
    }

    fn chain(&self, first: Ref, next: &str) -> impl Iterator<Item = Ref> {
        std::iter::successors(first.non_null(), move |&own| self.part::<Ref>(own, next).non_null())
            .take(MAX_ITEMS + 1)
    }

    fn elements(&self, array: Ref) -> impl Iterator<Item = Ref> {
        (0..array.non_null().map_or(0, |own| self[own].length))
            .map(move |index| self.element(array, index))
    }

    /// The first few of a map that is known here.
    fn entries_of(&self, map: Ref) -> Option<Vec<Ref>> {
        fn in_order(vm: &Vm, node: Ref, all: &mut Vec<Ref>) {
            if !node.is_null() && all.len() <= MAX_ITEMS {
                in_order(vm, vm.part(node, "left"), all);
                all.push(node);
                in_order(vm, vm.part(node, "right"), all);
            }
        }
        let mut all = Vec::new();
        match self.name_of(self[map.non_null()?].class) {
            b"java/util/LinkedHashMap" => all.extend(self.chain(self.part(map, "head"), "after")),
            b"java/util/TreeMap" => in_order(self, self.part(map, "root"), &mut all),
            b"java/util/HashMap" => {
                let buckets = self.elements(self.part(map, "table"));
                all.extend(buckets.flat_map(|first| self.chain(first, "next")).take(MAX_ITEMS + 1))
            }
            _ => return None,
        }
        Some(all)
    }

    /// The first few of a collection that is known here.
    fn items_of(&self, object: Ref) -> Option<Vec<Ref>> {
        let counted = |array, count| {
            self.elements(self.part(object, array))
                .take(self.part::<u32>(object, count).min(MAX_ITEMS as u32 + 1) as usize)
                .collect()
        };
        let keys = |map| {
            Some(
                self.entries_of(self.part(object, map))?
                    .into_iter()
                    .map(|own| self.part(own, "key"))
                    .collect(),
            )
        };
        Some(match self.name_of(self[object].class).strip_prefix(b"java/util/")? {
            b"ArrayList" => counted("elementData", "size"),
            b"Vector" | b"Stack" => counted("elementData", "elementCount"),
            b"PriorityQueue" => counted("queue", "size"),
            b"Arrays$ArrayList" => {
                self.elements(self.part(object, "a")).take(MAX_ITEMS + 1).collect()
            }
            b"ImmutableCollections$ListN" => {
                self.elements(self.part(object, "elements")).take(MAX_ITEMS + 1).collect()
            }
            b"ImmutableCollections$List12" => {
                let both = ["e0", "e1"].map(|name| self.part::<Ref>(object, name)).into_iter();
                both.filter(|&own| !own.is_null() && self[own].class != self[STATE].object)
                    .collect()
            }
            b"LinkedList" => self
                .chain(self.part(object, "first"), "next")
                .map(|own| self.part(own, "item"))
                .collect(),
            b"ArrayDeque" => {
                let (array, head) =
                    (self.part(object, "elements"), self.part::<u32>(object, "head") as usize);
                let ring = self.elements(array).skip(head).chain(self.elements(array).take(head));
                ring.take_while(|own| !own.is_null()).take(MAX_ITEMS + 1).collect()
            }
            b"HashSet" | b"LinkedHashSet" => keys("map")?,
            b"TreeSet" => keys("m")?,
            _ => return None,
        })
    }
}
