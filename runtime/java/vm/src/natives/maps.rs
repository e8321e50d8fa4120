//! Looks the commonest keys up in a `HashMap` without calling their methods, which would be most of the cost.

use super::{Arguments, Native, classes, int, of};
use crate::layout::STATE;
use crate::model::{FIRST_FIELD, Ref, flag};
use crate::strings::HASH_OR_COUNT;
use crate::{Result, Stop, Vm};

/// The offsets of a map's field, and of a node's.
const TABLE: u32 = 16;
const HASH: u32 = 8;
const KEY: u32 = 12;
const NEXT: u32 = 20;

pub(super) const HASH_MAP: &[(&str, Native)] = &[
    ("getNode", find),
    ("hash(", |vm, a| int(hash(vm, vm.reference(a, 0))? as i32)),
    classes::COMPARABLE_CLASS,
];

impl Vm {
    pub(crate) fn check_map_fields(&mut self) -> Result<()> {
        let (map, node) = (self.class("java/util/HashMap")?, self.class("java/util/HashMap$Node")?);
        let offsets = [(map, "table"), (node, "hash"), (node, "key"), (node, "next")]
            .map(|(class, name)| self.offset_of(class, name));
        assert!(offsets == [TABLE, HASH, KEY, NEXT], "the library is of another version");
        let integer = self.class("java/lang/Integer")?;
        self[integer].flags |= flag::HASHES_INTS | flag::COMPARES_INTS;
        Ok(())
    }
}

fn ints(vm: &Vm, key: Ref) -> impl Iterator<Item = u32> {
    (FIRST_FIELD..vm[vm[key].class].size).step_by(4).map(move |offset| vm.get(key.0, offset))
}

#[inline(always)]
fn hash(vm: &Vm, key: Ref) -> Result<u32> {
    const BOTH: u32 = flag::HASHES_INTS | flag::COMPARES_INTS;
    let class = vm[key.non_null().ok_or(Stop::Declined)?].class;
    let own = match vm[class].flags & BOTH {
        BOTH => ints(vm, key).fold(0, |hash: u32, value| hash.wrapping_mul(31).wrapping_add(value)),
        // A string has 0 there until it is first hashed.
        _ if class == vm[STATE].string && vm.get::<u32>(key.0, HASH_OR_COUNT) != 0 => {
            vm.get(key.0, HASH_OR_COUNT)
        }
        _ => return Err(Stop::Declined),
    };
    Ok(own ^ own >> 16)
}

/// The nodes of a bucket that has become a tree are still chained too.
fn find(vm: &mut Vm, a: Arguments) -> Result<u64> {
    const LONGEST_CHAIN: usize = 8;
    let (table, key) = (vm.get::<Ref>(vm.reference(a, 0).0, TABLE), vm.reference(a, 1));
    let (hash, class) = (hash(vm, key)?, vm[key].class);
    let mut node =
        table.non_null().map_or(Ref::NULL, |own| vm.element(own, hash & (vm[own].length - 1)));
    let is_equal = |other: Ref| match !other.is_null() && vm[other].class == class {
        true if class == vm[STATE].string => {
            vm.coder(key) == vm.coder(other) && vm.bytes_of(key) == vm.bytes_of(other)
        }
        is_alike => is_alike && ints(vm, key).eq(ints(vm, other)),
    };
    for _ in 0..=LONGEST_CHAIN {
        if node.is_null()
            || (vm.get::<u32>(node.0, HASH) == hash
                && (vm.get::<Ref>(node.0, KEY) == key || is_equal(vm.get(node.0, KEY))))
        {
            return of(node);
        }
        node = vm.get(node.0, NEXT);
    }
    Err(Stop::Declined)
}
