//! The machine's way out of the sandbox.

use crate::imports;

pub(crate) struct Sandbox;

pub(crate) fn length_of(name: &str) -> Option<usize> {
    imports::read(name.as_ptr(), name.len(), std::ptr::null_mut(), 0).try_into().ok()
}

pub(crate) fn read_into(name: &str, room: &mut [u8]) {
    imports::read(name.as_ptr(), name.len(), room.as_mut_ptr(), room.len());
}

pub(crate) fn read(name: &str) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length_of(name)?];
    read_into(name, &mut bytes);
    Some(bytes)
}

pub(crate) fn fault(message: &str) -> ! {
    imports::panic(message.as_ptr(), message.len());
    std::process::abort()
}

impl java_vm::Host for Sandbox {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        read(path)
    }

    fn print(&mut self, text: &str) {
        const STANDARD_OUTPUT: u32 = 1;
        imports::fd_write(
            STANDARD_OUTPUT,
            &[text.as_ptr().expose_provenance(), text.len()],
            1,
            &mut 0,
        );
    }

    fn random_bits(&mut self) -> u64 {
        imports::random()
    }

    fn nanoseconds(&mut self) -> u64 {
        const WALL_CLOCK: u32 = 0;
        let mut time = 0;
        imports::clock_time_get(WALL_CLOCK, 1, &mut time);
        time
    }
}
