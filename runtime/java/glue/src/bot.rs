//! Finds the bot among a program's classes, and makes it.

use java_vm::{Class, Method, Problem, Ptr, Ref, Result, Vm};

use crate::SDK;

/// By game, the class that a bot extends, and the method that it has.
const BASES: [(&str, &str); 3] =
    [("Tank", "maneuver"), ("SnarkHunter", "hunt"), ("AtlasPlayer", "takeTurn")];

#[derive(Clone, Copy)]
pub(crate) struct Bot {
    pub game: usize,
    class: Ptr<Class>,
    constructor: Ptr<Method>,
    entry_point: Ptr<Method>,
    /// It holds null until the bot is made.
    object: Ptr<Ref>,
}

impl Bot {
    pub(crate) fn find(
        vm: &mut Vm,
        classes: &[Ptr<Class>],
        main_file: &str,
    ) -> Result<Bot, Problem> {
        let refusal = |message: String| Problem { message, place: None };
        let mut found = Vec::new();
        for (game, (name, method)) in BASES.into_iter().enumerate() {
            let base = vm.class(format!("{SDK}/{name}")).map_err(|stop| vm.problem(stop))?;
            let method = vm.method(base, method, "()V").map_err(|stop| vm.problem(stop))?;
            let own = classes
                .iter()
                .filter(|&&class| vm.is_kind_of(class, base) && !vm.is_abstract(class));
            found.extend(own.map(|&class| (class, game, method)));
        }
        // The others may be there to try the bot out.
        let likelier: [&dyn Fn(Ptr<Class>) -> bool; 3] = [
            &|own| vm.path_of(own) == main_file,
            &|own| !vm.class_name(own).contains('$'),
            &|own| vm.is_public(own),
        ];
        for is_likelier in likelier {
            if found.iter().any(|own| is_likelier(own.0)) {
                found.retain(|own| is_likelier(own.0));
            }
        }
        let all = found.clone();
        found.retain(|own| {
            all.iter().all(|other| other.0 == own.0 || !vm.is_kind_of(other.0, own.0))
        });
        let (class, game, method) = match found[..] {
            [only] => only,
            [] => return Err(refusal(
                "it has no class that extends Tank, SnarkHunter or AtlasPlayer and is not abstract"
                    .into(),
            )),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|own| vm.class_name(own.0));
                return Err(refusal(format!(
                    "both {first} and {second} could be the bot; make one of them public, or give each a file of its own"
                )));
            }
        };
        let constructor = vm.constructor(class).ok_or_else(|| {
            let name = vm.class_name(class);
            refusal(format!("the harness cannot make a {name}; give it a constructor with no parameters, and make it static if it is inside another class"))
        })?;
        vm.link_program(constructor)?;
        Ok(Bot {
            game,
            class,
            constructor,
            entry_point: vm.select(class, method),
            object: vm.new_root(),
        })
    }

    pub(crate) fn is_made(self, vm: &Vm) -> bool {
        !vm[self.object].is_null()
    }

    pub(crate) fn make(self, vm: &mut Vm) -> Result<()> {
        vm.initialise(self.class)?;
        vm[self.object] = vm.new_object(self.class)?;
        vm.call(self.constructor, &[vm[self.object]]).map(drop)
    }

    pub(crate) fn play(self, vm: &mut Vm) -> Result<()> {
        vm.call(self.entry_point, &[vm[self.object]]).map(drop)
    }
}
