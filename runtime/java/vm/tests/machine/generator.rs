//! Writes programs of arithmetic and control flow from a seed. Assignments stand inside
//! expressions, since the translator leaves a loaded value in its variable.

use fastrand::Rng;

const TYPES: [&str; 7] = ["int", "long", "double", "float", "byte", "short", "char"];
const EDGES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "31",
    "33",
    "64",
    "32767",
    "-32769",
    "Integer.MIN_VALUE",
    "Integer.MAX_VALUE",
    "Long.MIN_VALUE",
    "0.1",
    "-0.0",
    "1e19",
    "Double.NaN",
];
const METHODS: usize = 6;

struct Writer {
    rng: Rng,
    /// It may call only those before it.
    method: usize,
    loops: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn variable(&mut self, kind: &str, depth: u32) -> String {
        match self.rng.u32(..7) {
            0 => format!("shared_{kind}"),
            1 => format!("this.own_{kind}"),
            2 => format!("many_{kind}[{} & 3]", self.value("int", depth / 2)),
            _ => format!("{kind}{}", self.rng.u32(..2)),
        }
    }

    fn value(&mut self, kind: &str, depth: u32) -> String {
        let (next, other, whole) =
            (depth.saturating_sub(1), self.pick(&TYPES), self.pick(&["int", "long"]));
        let text = match if depth == 0 { self.rng.u32(..3) } else { self.rng.u32(..14) } {
            0 => self.pick(&EDGES).into(),
            1 | 2 => self.variable(kind, next),
            3 => self.rng.i32(-300..300).to_string(),
            4..=6 => format!(
                "{} {} {}",
                self.value(kind, next),
                self.pick(&["+", "-", "*", "/", "%"]),
                self.value(other, next)
            ),
            7 => format!(
                "{} {} {}",
                self.value(whole, next),
                self.pick(&["&", "|", "^", "<<", ">>", ">>>"]),
                self.value("int", next)
            ),
            8 => format!(
                "{} ? {} : {}",
                self.condition(next),
                self.value(kind, next),
                self.value(other, next)
            ),
            9 => format!(
                "{} {} {}",
                self.variable(kind, next),
                self.pick(&["=", "+=", "*=", "-="]),
                self.value(kind, next)
            ),
            10 => format!("{}{}", self.variable(other, next), self.pick(&["++", "--"])),
            11 => format!("{}{}", self.pick(&["-", "++", "--"]), self.variable(other, next)),
            12 if self.method > 0 => {
                format!(
                    "method{}({}, {})",
                    self.rng.usize(..self.method),
                    self.value("long", next),
                    self.value("int", next)
                )
            }
            _ => format!(
                "switch ({} & 3) {{ case 0 -> {}; case 2 -> {{ int0++; yield {}; }} default -> {}; }}",
                self.value("int", next),
                self.value(kind, next),
                self.value(kind, next),
                self.value(kind, 0)
            ),
        };
        format!("(({kind}) ({text}))")
    }

    fn condition(&mut self, depth: u32) -> String {
        let kind = self.pick(&TYPES);
        match self.rng.u32(..if depth == 0 { 1 } else { 3 }) {
            2 => format!(
                "({} {} !{})",
                self.condition(depth - 1),
                self.pick(&["&&", "||", "^"]),
                self.condition(depth - 1)
            ),
            // With a variable in it, no compiler finds the other branch to be dead.
            _ => format!(
                "({} {} {})",
                self.variable(kind, depth),
                self.pick(&["<", "<=", "==", "!=", ">", ">="]),
                self.value(kind, depth)
            ),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        format!(
            "{{\n{}}}",
            String::from_iter((0..self.rng.u32(1..4)).map(|_| self.statement(depth) + "\n"))
        )
    }

    fn statement(&mut self, depth: u32) -> String {
        let (kind, next) = (self.pick(&TYPES), depth.saturating_sub(1));
        match self.rng.u32(..if depth == 0 { 3 } else { 9 }) {
            0 | 1 => format!("{} = {};", self.variable(kind, 2), self.value(kind, 3)),
            2 => format!("note({});", self.value(kind, 3)),
            3 => {
                format!("if ({}) {} else {}", self.condition(2), self.block(next), self.block(next))
            }
            4 | 5 => {
                self.loops += 1;
                let (turn, body) = (format!("turn{}", self.loops), self.block(next));
                let leave =
                    format!("if ({}) {};", self.condition(1), self.pick(&["break", "continue"]));
                format!("for (int {turn} = 0; {turn} < 3; {turn}++) {{ {leave} {body} }}")
            }
            6 => {
                let step = self.pick(&["1", "2", "1000"]);
                let [first, second, third] = [(); 3].map(|()| self.block(next));
                let key = self.value("int", 2);
                format!(
                    "switch (({key} & 3) * {step}) {{ case 0: {first} case {step}: {second} break; case 3 * {step}: {third} }}"
                )
            }
            7 => format!(
                "try {} catch (ArithmeticException own) {{ note(own.getMessage().length()); }} finally {}",
                self.block(next),
                self.block(0)
            ),
            _ => format!("if ({}) return {};", self.condition(1), self.value("double", 2)),
        }
    }
}

/// Gives the name of its class, and its text.
pub fn program(seed: u64) -> (String, String) {
    let mut writer = Writer { rng: Rng::with_seed(seed), method: 0, loops: 0 };
    let for_each_type = |line: &str| String::from_iter(TYPES.map(|kind| line.replace('#', kind)));
    let fields = for_each_type("static # shared_# = 3; # own_# = 5; #[] many_# = {1, 2, 3, 4};\n");
    let locals = for_each_type("# #0 = (#) first, #1 = (#) second;\n");
    let notes = for_each_type(
        "note(#0); note(#1); note(shared_#); note(own_#); note(many_#[second & 3]);\n",
    );
    let methods = String::from_iter((0..METHODS).map(|method| {
        writer.method = method;
        let body = String::from_iter((0..3).map(|_| format!("try {} catch (ArithmeticException zero) {{ note(7); }}\n", writer.block(2))));
        format!("double method{method}(long first, int second) {{\nif (--calls < 0) return 0;\n{locals}{body}{notes}return double0;\n}}\n")
    }));
    let calls = String::from_iter((0..METHODS).map(|method| {
        format!("calls = 50; System.out.println(Double.doubleToLongBits(own.method{method}(turn * 7919L, turn - 2)) + \" \" + sum);\n")
    }));
    let name = format!("Generated{seed}");
    let text = format!(
        "public class {name} {{\n{fields}static long sum; static int calls;
        static void note(long value) {{ sum = sum * 31 + value; }}
        static void note(double value) {{ note(Double.doubleToLongBits(value)); }}
        {methods}public static void main(String[] no) {{
        {name} own = new {name}();
        for (int turn = 0; turn < 5; turn++) {{\n{calls}}}\n}}\n}}\n"
    );
    (name, text)
}
