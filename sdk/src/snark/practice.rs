//! A swamp for unit tests.

use std::cell::RefCell;

use super::Swamp;
use crate::host::until_stopped;

/// What a bot did in [`practice`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Practice {
    /// Whether it hit the snark.
    pub killed: bool,
    /// The cells that it shot at, in order.
    pub shots: Vec<(i32, i32)>,
}

/// Plays one hunt under `cargo test`, with the snark in the cell that you choose.
///
/// A usual hunt has a `grid_size` of 10 and 5 `shots`. This function does not exist in a `.wasm`
/// build, so call it only from tests.
///
/// ```
/// use tank_sdk::snark::*;
///
/// fn hunt(swamp: &mut Swamp) {
///     for x in 0..swamp.grid_size() {
///         swamp.shoot(x, 0);
///     }
/// }
///
/// assert_eq!(practice(hunt, (1, 0), 10, 5).shots, [(0, 0), (1, 0)]);
/// assert!(practice(hunt, (4, 0), 10, 5).killed);
/// assert!(!practice(hunt, (5, 0), 10, 5).killed);
/// ```
///
/// # Panics
///
/// If `snark` is off the grid.
#[track_caller]
pub fn practice(
    hunt: impl FnOnce(&mut Swamp),
    snark: (i32, i32),
    grid_size: i32,
    shots: u32,
) -> Practice {
    assert!(
        (0..grid_size).contains(&snark.0) && (0..grid_size).contains(&snark.1),
        "the snark cannot hide at {snark:?}: x and y must be in 0..{grid_size}"
    );
    HUNT.set(Hunt { snark, grid_size, shots_left: shots, ..Hunt::default() });
    crate::host::refuel(10_000_000);
    until_stopped(|| hunt(&mut Swamp::new()));
    HUNT.take().result
}

thread_local!(static HUNT: RefCell<Hunt> = RefCell::default());

#[derive(Default)]
struct Hunt {
    result: Practice,
    snark: (i32, i32),
    grid_size: i32,
    shots_left: u32,
    given_up: bool,
}

/// The imports of `snark_v1`.
pub(crate) mod host {
    use super::HUNT;
    use crate::host::stop;
    use crate::snark::Hint;

    pub fn grid_size() -> i32 {
        HUNT.with_borrow(|hunt| hunt.grid_size)
    }

    pub fn shots_left() -> u32 {
        HUNT.with_borrow(|hunt| hunt.shots_left)
    }

    pub fn shoot(x: i32, y: i32) -> i32 {
        HUNT.with_borrow_mut(|hunt| {
            if hunt.result.killed || hunt.given_up || hunt.shots_left == 0 {
                stop();
            }
            if x == -1 {
                hunt.given_up = true;
                return -1;
            }
            hunt.shots_left -= 1;
            hunt.result.shots.push((x, y));
            hunt.result.killed = (x, y) == hunt.snark;
            let way = ((hunt.snark.0 - x).signum(), (hunt.snark.1 - y).signum());
            let hint = Hint::ALL.into_iter().find(|hint| (hint.dx(), hint.dy()) == way);
            hint.expect("every way has a hint") as i32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_counts_after_giving_up() {
        let hunt = |swamp: &mut Swamp| {
            swamp.give_up();
            swamp.shoot(3, 3);
        };
        assert_eq!(practice(hunt, (3, 3), 10, 5), Practice::default());
    }

    #[test]
    #[should_panic(expected = "the shot at (-1, 4) is off the grid: x and y go from 0 to 9")]
    fn minus_one_is_a_mistake_and_not_a_surrender() {
        practice(|swamp| _ = swamp.shoot(-1, 4), (3, 3), 10, 5);
    }
}
