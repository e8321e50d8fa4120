//! Takes a program's classes in. All that can be linked is linked now, so that what is not supported
//! is refused before anything runs, and so that running it pays for none of this.

use std::collections::HashSet;

use crate::class_file::ClassFile;
use crate::descriptor::{class_of, dotted, package_of};
use crate::layout::{FRAMES, STATE};
use crate::memory::Ptr;
use crate::model::{Class, Method, flag};
use crate::ops::{Code, Op, Site, Wanted};
use crate::refusals::{is_member_supported, is_supported};
use crate::{CompiledClass, Problem, Result, Vm};

const RESERVED: [&[u8]; 5] = [b"java/", b"javax/", b"jdk/", b"sun/", b"org/eclipse/"];

impl Vm {
    /// `offered` is a package of the host's own, to which the program cannot add.
    pub fn add_program(
        &mut self,
        classes: Vec<CompiledClass>,
        offered: &str,
    ) -> Result<Vec<Ptr<Class>>, Problem> {
        let mut names = Vec::new();
        for CompiledClass { path, bytes } in classes {
            let file = ClassFile::new(bytes, false);
            let name = file.outline().name;
            if RESERVED.iter().any(|own| name.starts_with(own))
                || package_of(name) == offered.as_bytes()
            {
                let message = format!(
                    "the package {} is the library's; choose another",
                    dotted(package_of(name))
                );
                return Err(Problem::in_file(message, path));
            }
            let name = self.symbol(name);
            names.push((name, path));
            self.own_files.push((name, file));
        }
        let mut loaded = Vec::new();
        for (name, path) in names {
            let class = self
                .load(name)
                .map_err(|stop| Problem::in_file(self.problem(stop).message, path.clone()))?;
            self[class].path = self.symbol(path.as_bytes());
            loaded.push(class);
        }
        self.own_files = Vec::new();
        Ok(loaded)
    }

    /// Links all of the program that a call of this method or constructor can lead to.
    /// What cannot run, such as a `main` that tries the rest out, may use anything.
    pub fn link_program(&mut self, method: Ptr<Method>) -> Result<(), Problem> {
        let (mut reached, mut seen) = (vec![method], HashSet::new());
        while let Some(method) = reached.pop() {
            if !seen.insert(method.0) {
                continue;
            }
            let mut next = Some(self.implied_by(method));
            self.link_ahead(method, &mut next).map_err(|(stop, op)| {
                let origin = op.map_or(0, |op| self.get(self[method].origins.0, 2 * op));
                let message = self.problem(stop).message;
                self[STATE].frame = FRAMES;
                Problem { message, place: Some(self.place(method, origin)) }
            })?;
            reached.extend(next.into_iter().flatten().filter(|&own| self.is_own(self[own].class)));
        }
        Ok(())
    }

    /// Once a constructor runs, so may any method of its object.
    fn implied_by(&self, method: Ptr<Method>) -> Vec<Ptr<Method>> {
        let is_constructor = self.name(self[method].name) == b"<init>";
        let is_of_object = |own: Ptr<Method>| {
            self[own].flags & (flag::STATIC | flag::PRIVATE) == 0
                && self.name(self[own].name) != b"<init>"
        };
        let all = self.own_methods_around(self[method].class).into_iter();
        all.filter(|&own| {
            self.name(self[own].name) == b"<clinit>" || (is_constructor && is_of_object(own))
        })
        .collect()
    }

    /// Those of a class and of all that it extends, as far as they are the program's.
    fn own_methods_around(&self, class: Ptr<Class>) -> Vec<Ptr<Method>> {
        let classes = self.ancestors(class).chain(self.all_interfaces(class));
        classes.filter(|&own| self.is_own(own)).flat_map(|own| self[own].methods.iter()).collect()
    }

    /// For a class of the library that every program will use.
    pub fn link_class(&mut self, class: Ptr<Class>) -> Result<()> {
        self.initialise(class)?;
        self[class]
            .methods
            .iter()
            .try_for_each(|method| self.link_ahead(method, &mut None).map_err(|failure| failure.0))
    }

    /// A failure comes with the number of its operation. Only for a program's own code is there a list of
    /// the methods that it leads to, and only that code is checked.
    fn link_ahead(
        &mut self,
        method: Ptr<Method>,
        reached: &mut Option<Vec<Ptr<Method>>>,
    ) -> Result<(), (crate::Stop, Option<u32>)> {
        if self[method].flags & flag::ABSTRACT != 0 {
            return Ok(());
        }
        self.prepare(method).map_err(|stop| (stop, None))?;
        for (number, op) in (0..).zip(self[method].code.iter()) {
            if self[op].is(Code::Link) {
                self.link_op_ahead(method, op, reached).map_err(|stop| (stop, Some(number)))?;
            }
        }
        Ok(())
    }

    fn link_op_ahead(
        &mut self,
        method: Ptr<Method>,
        op: Ptr<Op>,
        reached: &mut Option<Vec<Ptr<Method>>>,
    ) -> Result<()> {
        let site = Ptr::<Site>::at(self[op].k);
        reached.is_some().then(|| self.check_site(self[site])).transpose()?;
        let linked = self.resolve(method, site)?;
        let target = Ptr::<Method>::at(linked.k);
        if linked.code == Code::CallVirtual && self[target].flags & flag::ABSTRACT == 0 {
            self.prepare(target)?;
        }
        if self[site].wanted == Wanted::Dynamic as u16 {
            let made = match linked.code {
                Code::Constant => {
                    self[self[crate::Ref::at(linked.k)].class].methods.iter().collect()
                }
                _ if self.is_own(self[target].class)
                    || self[self[target].class].flags & flag::HIDDEN == 0 =>
                {
                    vec![target]
                }
                _ => Vec::from_iter(self[self[target].class].methods.iter()),
            };
            for own in Vec::from_iter(made.into_iter().filter(|&own| self.is_prepared(own))) {
                self.link_ahead(own, reached).map_err(|failure| failure.0)?;
            }
        }
        if matches!(linked.code, Code::CallStatic | Code::CallDirect | Code::CallVirtual) {
            reached.iter_mut().for_each(|all| all.push(target));
        }
        if let Some(class) = linked.needs {
            let mut initialisers = self.own_methods_around(class);
            initialisers.retain(|&own| self.name(self[own].name) == b"<clinit>");
            // Java says when the program's initialisers run, and their effects can be seen.
            if !initialisers.is_empty() {
                reached.iter_mut().for_each(|all| all.extend(&initialisers));
                return Ok(());
            }
            self.initialise(class)?;
        }
        self.rewrite(op, &linked);
        Ok(())
    }

    fn check_site(&mut self, site: Site) -> Result<()> {
        let Some(name) = site.class.non_null().map(|own| self.name(own).to_vec()) else {
            return Ok(());
        };
        let inner = match name.iter().take_while(|&&letter| letter == b'[').count() {
            0 => &name,
            depth => class_of(&name[depth..]),
        };
        let is_library = RESERVED.iter().any(|own| inner.starts_with(own));
        if is_library && !is_supported(inner) {
            return Err(self.refuse_class(inner));
        }
        let class = self.load(site.class)?;
        let Some(method) =
            site.name.non_null().and_then(|name| self.find_method(class, name, site.descriptor))
        else {
            return Ok(());
        };
        let owner = self[method].class;
        match self.is_own(owner) || is_member_supported(self.name_of(owner), self.name(site.name)) {
            true => Ok(()),
            false => Err(self.refuse_method(method)),
        }
    }

    pub fn is_abstract(&self, class: Ptr<Class>) -> bool {
        self[class].flags & flag::ABSTRACT != 0
    }

    pub fn is_public(&self, class: Ptr<Class>) -> bool {
        self[class].flags & flag::PUBLIC != 0
    }

    /// Of the source of one of the program's classes.
    pub fn path_of(&self, class: Ptr<Class>) -> String {
        String::from_utf8_lossy(self.name(self[class].path)).into()
    }

    /// The one that takes no arguments.
    pub fn constructor(&mut self, class: Ptr<Class>) -> Option<Ptr<Method>> {
        let (name, descriptor) = (self.symbol(b"<init>"), self.symbol(b"()V"));
        self.declared(class, name, descriptor)
    }
}
