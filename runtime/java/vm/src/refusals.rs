//! What a program may use, and what it is told about the rest.

use crate::descriptor::{self, dotted, last_part, package_of};
use crate::memory::Ptr;
use crate::model::{Class, Method};
use crate::{Stop, Vm};

pub(crate) const REASON: &str =
    "only the core of Java's library is here, with no threads, files, dates, reflection or windows";

/// All their classes, except those of [`REFUSED`].
const PACKAGES: [&str; 9] = [
    "java/lang",
    "java/lang/annotation",
    "java/math",
    "java/util",
    "java/util/concurrent/atomic",
    "java/util/function",
    "java/util/random",
    "java/util/regex",
    "java/util/stream",
];

/// Further classes, by package.
const CLASSES: [(&str, &str); 5] = [
    (
        "java/io",
        "BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream Closeable Flushable InputStream \
        InputStreamReader OutputStream PrintStream PrintWriter Reader Serializable StringReader StringWriter Writer",
    ),
    ("java/lang/ref", "Reference SoftReference WeakReference"),
    ("java/nio/charset", "Charset StandardCharsets"),
    (
        "java/text",
        "DecimalFormat DecimalFormatSymbols FieldPosition Format NumberFormat ParsePosition",
    ),
    (
        "java/util/concurrent",
        "Callable ConcurrentHashMap ConcurrentMap CopyOnWriteArrayList ThreadLocalRandom",
    ),
];

/// Whole classes, and single members after a dot.
const REFUSED: &str = "ClassLoader Module Package Process ProcessBuilder ProcessHandle Runtime SecurityManager \
    StackWalker Thread ThreadGroup Calendar Currency Date GregorianCalendar ResourceBundle ServiceLoader \
    SplittableRandom TimeZone Timer TimerTask UUID DoubleAdder LongAdder AtomicIntegerArray AtomicLongArray \
    AtomicReferenceArray Object.wait Object.notify Object.notifyAll System.exit System.getenv System.console \
    Collection.parallelStream BaseStream.parallel IntStream.parallel LongStream.parallel DoubleStream.parallel \
    Arrays.parallelSort Arrays.parallelSetAll Arrays.parallelPrefix";

/// The rest of `Class` is reflection.
const OF_CLASS: &str = "asSubclass cast desiredAssertionStatus getComponentType getEnumConstants getName \
    getPackageName getSimpleName getSuperclass getTypeName isArray isAssignableFrom isEnum isInstance \
    isInterface isPrimitive isRecord toString";

fn has(list: &str, word: &[u8]) -> bool {
    list.as_bytes().split(|&letter| letter == b' ').any(|own| own == word)
}

pub(crate) fn is_supported(class: &[u8]) -> bool {
    let (package, name) = (package_of(class), last_part(class));
    let outer = name.split(|&letter| letter == b'$').next().unwrap_or(name);
    let is_listed = |(own, names): &(&str, &str)| {
        own.as_bytes() == package && (has(names, outer) || name.ends_with(b"Exception"))
    };
    (PACKAGES.iter().any(|own| own.as_bytes() == package) && !has(REFUSED, outer))
        || CLASSES.iter().any(is_listed)
}

pub(crate) fn is_member_supported(class: &[u8], name: &[u8]) -> bool {
    match class {
        b"java/lang/Class" => has(OF_CLASS, name),
        _ => !has(REFUSED, &[last_part(class), b".", name].concat()),
    }
}

impl Vm {
    pub fn refuse(&mut self, reason: String) -> Stop {
        self.refusal = reason;
        Stop::Refused
    }

    pub(crate) fn refuse_class(&mut self, name: &[u8]) -> Stop {
        self.refuse(format!("{} is not supported: {REASON}", descriptor::in_source(name)))
    }

    pub(crate) fn refuse_member(&mut self, class: Ptr<Class>, name: &[u8]) -> Stop {
        self.refuse_class(&[self.name_of(class), b".", name].concat())
    }

    pub(crate) fn refuse_method(&mut self, method: Ptr<Method>) -> Stop {
        self.refuse_class(self.method_name(method).as_bytes())
    }

    pub(crate) fn method_name(&self, method: Ptr<Method>) -> String {
        format!("{}.{}", self.class_name(self[method].class), dotted(self.name(self[method].name)))
    }
}
