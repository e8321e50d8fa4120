//! The ways in which class files spell types.

/// The letter, the name, the class of its box, and its bytes in an array.
pub(crate) const PRIMITIVES: [(u8, &str, &str, u32); 9] = [
    (b'Z', "boolean", "java/lang/Boolean", 1),
    (b'B', "byte", "java/lang/Byte", 1),
    (b'C', "char", "java/lang/Character", 2),
    (b'S', "short", "java/lang/Short", 2),
    (b'I', "int", "java/lang/Integer", 4),
    (b'F', "float", "java/lang/Float", 4),
    (b'J', "long", "java/lang/Long", 8),
    (b'D', "double", "java/lang/Double", 8),
    (b'V', "void", "java/lang/Void", 0),
];

pub(crate) fn primitive(letter: u8) -> Option<(u8, &'static str, &'static str, u32)> {
    PRIMITIVES.into_iter().find(|own| own.0 == letter)
}

/// The types of a method's parameters, and that of its result.
pub(crate) fn split(method: &[u8]) -> (Vec<&[u8]>, &[u8]) {
    let (mut parameters, mut rest) = (Vec::new(), &method[1..]);
    while rest[0] != b')' {
        let mut last = rest.iter().take_while(|&&letter| letter == b'[').count();
        if rest[last] == b'L' {
            last += rest[last..].iter().take_while(|&&letter| letter != b';').count();
        }
        parameters.push(&rest[..=last]);
        rest = &rest[last + 1..];
    }
    (parameters, &rest[1..])
}

/// The name by which the class of a type is loaded.
pub(crate) fn class_of(descriptor: &[u8]) -> &[u8] {
    match descriptor {
        [b'L', name @ .., b';'] => name,
        [letter] => primitive(*letter).map_or(descriptor, |own| own.1.as_bytes()),
        _ => descriptor,
    }
}

pub(crate) fn of_class(name: &[u8]) -> Vec<u8> {
    match PRIMITIVES.iter().find(|own| own.1.as_bytes() == name) {
        Some(own) => vec![own.0],
        None if name[0] == b'[' => name.into(),
        None => [b"L", name, b";"].concat(),
    }
}

pub(crate) fn array_of(class: &[u8]) -> Vec<u8> {
    [b"[", &*of_class(class)].concat()
}

/// As `Class.getName` gives it.
pub(crate) fn dotted(class: &[u8]) -> String {
    String::from_utf8_lossy(class).replace('/', ".")
}

/// As source code has it, such as `int[]`.
pub(crate) fn in_source(class: &[u8]) -> String {
    match class {
        [b'[', element @ ..] => in_source(class_of(element)) + "[]",
        _ => dotted(class),
    }
}

pub(crate) fn package_of(class: &[u8]) -> &[u8] {
    &class[..class.iter().rposition(|&letter| letter == b'/').unwrap_or(0)]
}

pub(crate) fn last_part(class: &[u8]) -> &[u8] {
    class.rsplit(|&letter| letter == b'/').next().unwrap_or(class)
}
