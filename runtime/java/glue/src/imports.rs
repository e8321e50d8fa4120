//! The host's functions. Outside WebAssembly there is no host, and nothing may call them.

macro_rules! imports {
    ($($module:literal { $($name:ident $(as $link:literal)? ($($argument:ident: $type:ty),*) $(-> $result:ty)?;)* })*) => {
        $(
            $(
                #[cfg(target_arch = "wasm32")]
                #[inline(always)]
                pub(crate) fn $name($($argument: $type),*) $(-> $result)? {
                    // SAFETY: the host checks each pointer, and writes only where it is given room.
                    #[link(wasm_import_module = $module)]
                    unsafe extern "C" {
                        $(#[link_name = $link])?
                        safe fn $name($($argument: $type),*) $(-> $result)?;
                    }
                    $name($($argument),*)
                }

                #[cfg(not(target_arch = "wasm32"))]
                pub(crate) fn $name($(_: $type),*) $(-> $result)? {
                    panic!("there is no match here")
                }
            )*
        )*
    };
}

imports! {
    "bot_v1" {
        random() -> u64;
        fuel_left() -> u64;
        panic(message: *const u8, length: usize);
    }
    "wasi_snapshot_preview1" {
        fd_write(file: u32, buffers: *const [usize; 2], count: usize, written: *mut usize) -> u32;
        clock_time_get(clock: u32, precision: u64, time: *mut u64) -> u32;
    }
    "python_v1" {
        read(name: *const u8, length: usize, out: *mut u8, room: usize) -> isize;
        place(file: *const u8, length: usize, line: u32);
        look(vm: *const u8, moment: u32, detail: usize);
        step(place: *const u8, length: usize, line: u32, depth: u32, fuel: i64) -> u32;
        go_on(depth: u32) -> u32;
        show(kind: u32, text: *const u8, length: usize);
        keep();
        undo();
    }
    "tank_v1" {
        id() -> u32;
        xcord() -> u32;
        ycord() -> u32;
        gunposition() -> u32;
        target_xpos(seat: u32) -> u32;
        target_ypos(seat: u32) -> u32;
        target_gunposition(seat: u32) -> u32;
        target_destroyed(seat: u32) -> u32;
        drive as "move" (direction: u32);
        rotate_turret as "rotateTurret" (rotation: u32);
        fire();
        inrange(seat: u32) -> u32;
        insight(seat: u32) -> u32;
        target_insight() -> u32;
        distance_to as "distanceTo" (x: u32, y: u32) -> f64;
        gunslope() -> f64;
        tick() -> u32;
        max_ticks() -> u32;
        wait();
        draw_line(x1: u32, y1: u32, x2: u32, y2: u32, color: u32);
        draw_circle(x: u32, y: u32, radius: u32, color: u32);
        draw_label(x: u32, y: u32, text: *const u8, length: usize, color: u32);
        wall(column: u32, row: u32) -> u32;
        beacon(column: u32, row: u32) -> u32;
        beacon_ticks() -> u32;
        score(seat: u32) -> u32;
        reloading(seat: u32) -> u32;
    }
    "snark_v1" {
        grid_size() -> u32;
        shots_left() -> u32;
        shoot(x: u32, y: u32) -> u32;
    }
    "atlas_v1" {
        dictionary(out: *mut u8, room: usize) -> usize;
        letter_score(letter: u32) -> u32;
        new_places(out: *mut u8, room: usize) -> usize;
        atlas_id as "id" () -> u32;
        atlas_score as "score" (seat: u32) -> u32;
        status(seat: u32) -> u32;
        recite(text: *const u8, length: usize);
        add_place(text: *const u8, length: usize);
        declare();
    }
}
