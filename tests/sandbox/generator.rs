//! Seeded tanks, made to reach every fast path: each kind of call, of write and of start-up.

use tank_games::{Rng, Seed, Stream};

use crate::support::module;

/// Few, so that loads meet stores, and at the edges of the chunks that a reset works in.
const ADDRESSES: [u32; 10] = [0, 1_016, 1_023, 2_047, 3_072, 5_119, 9_000, 65_535, 66_000, 130_048];
const OFFSETS: [u32; 5] = [0, 0, 1, 8, 1_008];
const LENGTHS: [u32; 6] = [0, 3, 1_024, 1_025, 2_049, 4_100];
const HELPERS: usize = 3;

pub const STORES: [(&str, &str); 14] = [
    ("i32.store", "X"),
    ("i32.store8", "X"),
    ("i32.store16", "X"),
    ("i64.store", "(i64.extend_i32_s X)"),
    ("i64.store8", "(i64.extend_i32_s X)"),
    ("i64.store16", "(i64.extend_i32_s X)"),
    ("i64.store32", "(i64.extend_i32_s X)"),
    ("f32.store", "(f32.reinterpret_i32 X)"),
    ("f64.store", "(f64.sqrt (f64.convert_i32_s X))"),
    ("v128.store", "(i32x4.splat X)"),
    ("v128.store8_lane", "1 (i32x4.splat X)"),
    ("v128.store16_lane", "1 (i32x4.splat X)"),
    ("v128.store32_lane", "1 (i32x4.splat X)"),
    ("v128.store64_lane", "1 (i32x4.splat X)"),
];

/// In these, `X` is an `i32`, `T` a target, `A` an address, `L` a length and `S` some statements.
const VALUES: &[&str] = &[
    "(i32.add X X)",
    "(i32.xor X X)",
    "(i32.mul X X)",
    "(i32.lt_s X X)",
    "(i32.shr_u X (i32.const 3))",
    "(i32.load A)",
    "(i32.load A)",
    "(i32.load offset=8 A)",
    "(global.get $count)",
    "(i32.wrap_i64 (global.get $wide))",
    "(i32.trunc_sat_f64_s (global.get $real))",
    "(i32x4.extract_lane 3 (global.get $vector))",
    "(local.get $x)",
    "(memory.size)",
];
const QUERIES: &[&str] = &[
    "(call $id)",
    "(call $xcord)",
    "(call $ycord)",
    "(call $gunposition)",
    "(call $target_xpos T)",
    "(call $target_ypos T)",
    "(call $target_gunposition T)",
    "(call $target_destroyed T)",
    "(call $inrange T)",
    "(call $insight T)",
    "(call $target_insight)",
    "(i32.wrap_i64 (i64.reinterpret_f64 (call $distanceTo X X)))",
];
const STATEMENTS: &[&str] = &[
    "(local.set $x X)",
    "(global.set $count X)",
    "(global.set $wide (i64.extend_i32_u X))",
    "(global.set $real (f64.convert_i32_s X))",
    "(global.set $vector (i32x4.splat X))",
    "(if X (then S) (else S))",
    "(if (i32.and X (i32.const 1)) (then S))",
    "(memory.fill (i32.and A (i32.const 65535)) X L)",
    "(memory.copy (i32.and A (i32.const 65535)) (i32.const 1000) L)",
    "(memory.init $text A (i32.const 0) (i32.const 9))",
];
const ACTIONS: &[&str] = &[
    "(call $move (i32.and X (i32.const 3)))",
    "(call $move (i32.rem_s X (i32.const 6)))",
    "(call $rotateTurret (i32.rem_s X (i32.const 3)))",
    "(call $rotateTurret (i32.const 1))",
    "(call $fire)",
];
/// A bot has only some of these, since each turns off a fast path.
const RARE: [&[&str]; 9] = [
    &["(global.set $count (i32.wrap_i64 (call $random)))", "(call $log A (i32.const 9))"],
    &["(if (i32.gt_u (call $tick) (i32.const 150)) (then S))"],
    &["(call $wait)", "(call $sleep)"],
    &["(drop (call $random_get A (i32.const 20)))", "(drop (call $environ_sizes_get A A))"],
    &["(drop (memory.grow (i32.and X (i32.const 1))))"],
    &[
        "(table.set (i32.const 0) (ref.func $ycord))",
        "(local.set $x (table.grow (ref.null func) (i32.const 1)))",
        "(if (i32.eq (call $tick) (i32.const 90)) (then (data.drop $text)))",
    ],
    &[
        "(global.set $count (call_indirect (result i32) (i32.const 0)))",
        "(call_indirect (param i32) (i32.and X (i32.const 3)) (i32.const 1))",
        "(global.set $count (i32.trunc_sat_f64_s (call $gunslope)))",
    ],
    &[
        "(loop $again S (br_if $again (i32.and (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 63))))",
        "(if (call $inrange (i32.eqz (call $id))) (then (loop $again S (br_if $again (i32.eqz (call $target_insight))))))",
    ],
    &[
        "(drop (i32.div_u (i32.const 1) (i32.and X (i32.const 63))))",
        "(if (i32.eq (call $gunposition) (i32.const 120)) (then (drop (call $insight X)) (i32.store X X)))",
    ],
];

const PRELUDE: &str = r#"
  (memory (export "memory") 2)
  (table 2 funcref) (elem (i32.const 0) $xcord $move) (elem declare func $ycord)
  (global $count (mut i32) (i32.const 5)) (global $wide (mut i64) (i64.const -1))
  (global $real (mut f64) (f64.const 2.5)) (global $vector (mut v128) (v128.const i64x2 1 2))
  (data (i32.const 1020) "over an edge") (data (i32.const 9000) "\01") (data $text "passively")
  (func $sleep (i64.store (i32.const 20024) (i64.const 30000000))
    (drop (call $poll_oneoff (i32.const 20000) (i32.const 9000) (i32.const 1) (i32.const 0))))"#;

struct Generator {
    rng: Rng,
    values: Vec<&'static str>,
    statements: Vec<&'static str>,
    /// How many of the helper functions may be called. None calls itself.
    callable: usize,
}

pub fn generate(number: u64) -> Vec<u8> {
    let rng = Seed::new("generated").series(number).rng(Stream::Setup);
    let (values, statements) = (VALUES.to_vec(), STATEMENTS.to_vec());
    let mut this = Generator { rng, values, statements, callable: 0 };
    let mut text = String::from(PRELUDE);

    let start_up_stage = this.rng.below(4);
    for stage in 0..3 {
        match stage {
            1 => this.values.extend(QUERIES),
            2 => this.widen(),
            _ => {}
        }
        if stage == start_up_stage {
            let growth = this.pick(&["", "", "(drop (memory.grow (i32.const 1)))"]);
            text += &this.function(r#"(export "_initialize")"#, growth);
        }
    }
    for helper in 0..HELPERS {
        text += &this.function(&format!("$helper{helper}"), "");
        this.callable += 1;
    }
    let last = this.pick(&["", "(call $fire)", "(call $rotateTurret (i32.const -1)) (call $fire)"]);
    text += &this.function(r#"$maneuver (export "maneuver")"#, last);
    module(&["bot_v1", "tank_v1", "wasi_snapshot_preview1"], &text)
}

impl Generator {
    fn widen(&mut self) {
        for action in ACTIONS {
            if self.rng.chance(60.0) {
                self.statements.push(action);
            }
        }
        for rare in RARE {
            if self.rng.chance(18.0) {
                self.statements.extend(rare);
            }
        }
    }

    fn function(&mut self, head: &str, last: &str) -> String {
        let body: String = (0..6).map(|_| self.statement(3)).collect();
        format!("(func {head} (local $x i32) (local $n i32) {body} {last})")
    }

    fn statement(&mut self, depth: u32) -> String {
        let template = match self.rng.below(10) {
            0 if self.callable > 0 => {
                format!("(call $helper{})", self.rng.below(self.callable as u64))
            }
            1 | 2 => {
                let ((store, value), offset) = (self.pick(&STORES), self.pick(&OFFSETS));
                let (lane, value) = value.split_at(if store.ends_with("lane") { 1 } else { 0 });
                format!("({store} offset={offset} {lane} A {value})")
            }
            _ => self.pick(&self.statements.clone()).into(),
        };
        self.fill_in(&template, depth)
    }

    fn fill_in(&mut self, template: &str, depth: u32) -> String {
        let fill = |word: &str| {
            let (hole, brackets) = word.split_at(word.find(')').unwrap_or(word.len()));
            let constant = |value: i64| format!("(i32.const {value})");
            let filled = match hole {
                "X" if depth == 0 || self.rng.chance(20.0) => {
                    constant(self.pick(&[0, 1, -1, 2, 3, 7, 300, i32::MIN.into()]))
                }
                "X" => {
                    let value = self.pick(&self.values.clone());
                    self.fill_in(value, depth - 1)
                }
                "S" if depth == 0 => String::new(),
                "S" => self.statement(depth - 1) + &self.statement(depth - 1),
                "T" => constant(self.rng.below(2) as i64),
                "A" => constant(self.pick(&ADDRESSES).into()),
                "L" => constant(self.pick(&LENGTHS).into()),
                other => other.into(),
            };
            filled + brackets + " "
        };
        template.split(' ').map(fill).collect()
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.below(from.len() as u64) as usize]
    }
}
