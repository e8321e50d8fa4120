//! Runs the Eclipse compiler, through `Compile.java`.

use crate::model::Ref;
use crate::refusals::REASON;
use crate::{Place, Problem, Result, Vm};

const DRIVER: &str = "org/eclipse/jdt/internal/compiler/Compile";

pub struct CompiledClass {
    /// That of its source.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Vm {
    /// Each file is a path and a text. All of them import the package `offered` without saying so.
    pub fn compile(
        &mut self,
        files: &[(String, String)],
        offered: &str,
    ) -> Result<Vec<CompiledClass>, Problem> {
        let answer = self.run_compiler(files, offered).map_err(|stop| {
            let message = match self.problem(stop).message {
                own if own.contains("OutOfMemoryError") => "it is too long for the compiler's memory; make it shorter".into(),
                own if own.contains("StackOverflowError") => "it is nested too deeply to compile; simplify it".into(),
                own => format!("the compiler failed on it ({own}); write the part that you last changed in another way"),
            };
            Problem { message, place: None }
        })?;
        let text = |index| self.text(self.element(answer, index), usize::MAX);
        if self.length(answer) == 3 {
            let place = Place {
                path: text(0),
                line: text(1).parse().unwrap_or(1),
                function: String::new(),
            };
            return Err(Problem { message: text(2), place: Some(place) });
        }
        let class = |index| CompiledClass {
            path: text(2 * index),
            bytes: self.contents(self.element(answer, 2 * index + 1)).into(),
        };
        Ok((0..self.length(answer) / 2).map(class).collect())
    }

    fn run_compiler(&mut self, files: &[(String, String)], offered: &str) -> Result<Ref> {
        let texts = files.iter().flat_map(|(path, text)| [&**path, &**text]);
        let texts = Vec::from_iter([offered, REASON].into_iter().chain(texts));
        let (class, root) = (self.class("[Ljava/lang/String;")?, self.new_root());
        self[root] = self.new_array(class, texts.len() as i32)?;
        for (index, text) in (0..).zip(texts) {
            let string = self.new_string(text)?;
            self.set_element(self[root], index, string);
        }
        let answer =
            self.call_static(DRIVER, "run", "([Ljava/lang/String;)[Ljava/lang/Object;", &[root]);
        self[root] = Ref::NULL;
        Ok(Ref::at(answer? as u32))
    }

    /// After it has compiled something, and before its image is saved.
    pub fn prepare_compiler(&mut self) -> Result<()> {
        self.call_static(DRIVER, "prepare", "()V", &[]).map(drop)
    }
}
