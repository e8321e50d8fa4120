//! The imports of ABI version 1. The linker drops those that a bot does not call.

#[link(wasm_import_module = "bot_v1")]
unsafe extern "C" {
    #[link_name = "log"]
    fn raw_log(ptr: *const u8, len: usize);
    pub safe fn random() -> u64;
    pub safe fn fuel_left() -> u64;
    #[link_name = "panic"]
    fn raw_panic(ptr: *const u8, len: usize);
}

pub fn log(line: &str) {
    // SAFETY: the host only reads these bytes, and only during the call.
    unsafe { raw_log(line.as_ptr(), line.len()) }
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        let text = match panic.location() {
            Some(place) => format!("panicked at {place}: {message}"),
            None => format!("panicked: {message}"),
        };
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { raw_panic(text.as_ptr(), text.len()) }
    }));
}

pub mod tank {
    #[link(wasm_import_module = "tank_v1")]
    unsafe extern "C" {
        pub safe fn id() -> i32;
        pub safe fn xcord() -> i32;
        pub safe fn ycord() -> i32;
        pub safe fn gunposition() -> i32;
        pub safe fn target_xpos(seat: i32) -> i32;
        pub safe fn target_ypos(seat: i32) -> i32;
        pub safe fn target_gunposition(seat: i32) -> i32;
        pub safe fn target_destroyed(seat: i32) -> i32;
        #[link_name = "move"]
        pub safe fn drive(direction: i32);
        #[link_name = "rotateTurret"]
        pub safe fn rotate_turret(rotation: i32);
        pub safe fn fire();
        pub safe fn inrange(seat: i32) -> i32;
        pub safe fn insight(seat: i32) -> i32;
        pub safe fn target_insight() -> i32;
        #[link_name = "distanceTo"]
        pub safe fn distance_to(x: i32, y: i32) -> f64;
        pub safe fn gunslope() -> f64;
        pub safe fn tick() -> u32;
        pub safe fn max_ticks() -> u32;
        pub safe fn wait();
        pub safe fn draw_line(x1: i32, y1: i32, x2: i32, y2: i32, color: u32);
        pub safe fn draw_circle(x: i32, y: i32, radius: i32, color: u32);
        #[link_name = "draw_label"]
        fn raw_draw_label(x: i32, y: i32, ptr: *const u8, len: usize, color: u32);
    }

    pub fn draw_label(x: i32, y: i32, text: &str, color: u32) {
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { raw_draw_label(x, y, text.as_ptr(), text.len(), color) }
    }
}

pub mod snark {
    #[link(wasm_import_module = "snark_v1")]
    unsafe extern "C" {
        pub safe fn grid_size() -> i32;
        pub safe fn shots_left() -> u32;
        pub safe fn shoot(x: i32, y: i32) -> i32;
    }
}

pub mod atlas {
    #[link(wasm_import_module = "atlas_v1")]
    unsafe extern "C" {
        #[link_name = "dictionary"]
        fn raw_dictionary(ptr: *mut u8, cap: usize) -> usize;
        pub safe fn letter_score(letter: u32) -> u32;
        #[link_name = "new_places"]
        fn raw_new_places(ptr: *mut u8, cap: usize) -> usize;
        pub safe fn id() -> u32;
        pub safe fn score(seat: u32) -> u32;
        pub safe fn status(seat: u32) -> i32;
        #[link_name = "recite"]
        fn raw_recite(ptr: *const u8, len: usize);
        #[link_name = "add_place"]
        fn raw_add_place(ptr: *const u8, len: usize);
        pub safe fn declare();
    }

    pub fn dictionary() -> String {
        // SAFETY: the host writes at most `cap` bytes, and only during the call.
        fetch(|buffer| unsafe { raw_dictionary(buffer.as_mut_ptr(), buffer.len()) })
    }

    pub fn new_places() -> String {
        // SAFETY: the host writes at most `cap` bytes, and only during the call.
        fetch(|buffer| unsafe { raw_new_places(buffer.as_mut_ptr(), buffer.len()) })
    }

    pub fn recite(names: &str) {
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { raw_recite(names.as_ptr(), names.len()) }
    }

    pub fn add_place(name: &str) {
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { raw_add_place(name.as_ptr(), name.len()) }
    }

    /// Asks once for the length, and again for the text.
    fn fetch(fill: impl Fn(&mut [u8]) -> usize) -> String {
        let mut buffer = vec![0; fill(&mut [0; 1][..0])];
        fill(&mut buffer);
        String::from_utf8(buffer).expect("keys are letters from a to z")
    }
}

pub mod beacons {
    #[link(wasm_import_module = "tank_v1")]
    unsafe extern "C" {
        pub safe fn wall(column: i32, row: i32) -> i32;
        pub safe fn beacon(column: i32, row: i32) -> i32;
        pub safe fn beacon_ticks() -> u32;
        pub safe fn reloading(seat: i32) -> u32;
        pub safe fn score(seat: i32) -> i32;
    }
}
