//! Static bounds. Those on the shape of the code keep compiling quick, and lie several times
//! above the most that Rust, C, AssemblyScript, Zig and Go were seen to emit.

use crate::Refusal;

pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const MAX_TABLES: usize = 4;
pub const MAX_TABLE_ENTRIES: usize = 65_536;

pub struct Limit {
    pub most: u64,
    pub of: &'static str,
    pub fix: &'static str,
}

const SMALLER: &str = "build it in release mode, and leave out libraries that it does not need";
const SPLIT: &str = "split that function into smaller ones";

const fn limit(most: u64, of: &'static str, fix: &'static str) -> Limit {
    Limit { most, of, fix }
}

pub(crate) const TABLES: Limit = limit(MAX_TABLES as u64, "tables", SMALLER);
pub(crate) const TABLE_ENTRIES: Limit = limit(MAX_TABLE_ENTRIES as u64, "table entries", SMALLER);
pub(crate) const CODE_BYTES: Limit = limit(4 << 20, "bytes of code", SMALLER);
pub(crate) const FUNCTIONS: Limit = limit(30_000, "functions", SMALLER);
pub(crate) const TYPES: Limit = limit(2_000, "function types", SMALLER);
pub(crate) const IMPORTS: Limit = limit(1_000, "imports", SMALLER);
pub(crate) const GLOBALS: Limit = limit(5_000, "globals", SMALLER);
pub(crate) const ELEMENT_SEGMENTS: Limit = limit(1_000, "element segments", SMALLER);
pub(crate) const ELEMENTS: Limit = limit(131_072, "entries in element segments", SMALLER);
pub(crate) const PASSIVE_DATA: Limit = limit(1_000, "passive data segments", SMALLER);
pub(crate) const SIGNATURE_VALUES: Limit =
    limit(128, "parameters and results in one function type", "pass a pointer instead");

pub(crate) const FUNCTION_BYTES: Limit = limit(512 << 10, "bytes in one function", SPLIT);
pub(crate) const LOCALS: Limit = limit(30_000, "locals in one function", SPLIT);
pub(crate) const OPERANDS: Limit = limit(2_000, "values on one function's operand stack", SPLIT);
pub(crate) const LOOPS: Limit = limit(1_000, "loops in one function", SPLIT);
pub(crate) const LOOP_DEPTH: Limit = limit(64, "loops inside each other", SPLIT);
pub(crate) const BLOCK_DEPTH: Limit = limit(4_000, "blocks inside each other", SPLIT);
pub(crate) const BRANCHES: Limit = limit(30_000, "branches and calls in one function", SPLIT);
pub(crate) const TANGLE: Limit =
    limit(4_000_000, "long-lived values times branches and calls in one function", SPLIT);

pub const ALL: [Limit; 19] = [
    TABLES,
    TABLE_ENTRIES,
    CODE_BYTES,
    FUNCTIONS,
    TYPES,
    IMPORTS,
    GLOBALS,
    ELEMENT_SEGMENTS,
    ELEMENTS,
    PASSIVE_DATA,
    SIGNATURE_VALUES,
    FUNCTION_BYTES,
    LOCALS,
    OPERANDS,
    LOOPS,
    LOOP_DEPTH,
    BLOCK_DEPTH,
    BRANCHES,
    TANGLE,
];

impl Limit {
    pub(crate) fn check(&self, count: usize) -> Result<(), Refusal> {
        if count as u64 <= self.most {
            return Ok(());
        }
        let Limit { most, of, fix } = self;
        Err(Refusal(format!("it has more {of} than the limit of {most}; {fix}")))
    }
}
