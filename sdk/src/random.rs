//! Random numbers that follow the match's seed, so that a replay repeats them.
//!
//! ```
//! use tank_sdk::random;
//! use tank_sdk::tank::Direction;
//!
//! let direction = random::pick(&Direction::ALL);
//! let ticks = random::between(5, 25);
//! assert!((5..=25).contains(&ticks));
//! ```

use crate::host;

/// 64 random bits.
pub fn bits() -> u64 {
    host::random()
}

/// A whole number from `low` to `high`, both included.
///
/// # Panics
///
/// If `low` is greater than `high`.
#[track_caller]
pub fn between(low: i32, high: i32) -> i32 {
    assert!(low <= high, "random::between({low}, {high}): put the smaller number first");
    low.wrapping_add_unsigned(uniform(u64::from(high.abs_diff(low)) + 1) as u32)
}

/// An index from 0 up to `count`, which is not included.
///
/// # Panics
///
/// If `count` is 0.
#[track_caller]
pub fn below(count: usize) -> usize {
    assert!(count > 0, "random::below(0): no number is below 0");
    uniform(count as u64) as usize
}

/// One of `choices`, each as likely as the others.
///
/// # Panics
///
/// If `choices` is empty.
#[track_caller]
pub fn pick<T: Clone>(choices: &[T]) -> T {
    assert!(!choices.is_empty(), "random::pick: the list is empty; check is_empty() first");
    choices[below(choices.len())].clone()
}

/// A number from 0.0 up to 1.0, which is not included.
pub fn fraction() -> f64 {
    (bits() >> 11) as f64 / (1u64 << 53) as f64
}

/// True with this probability: `chance(0.25)` is true one time in four.
pub fn chance(probability: f64) -> bool {
    fraction() < probability
}

fn uniform(count: u64) -> u64 {
    loop {
        let bits = bits();
        let value = bits % count;
        // The last run of `count` numbers is cut short, and would favour small values.
        if (bits - value).checked_add(count - 1).is_some() {
            return value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn between_is_even_and_includes_both_ends() {
        let mut counts = [0; 5];
        for _ in 0..10_000 {
            counts[(between(-2, 2) + 2) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (1850..2150).contains(count)), "{counts:?}");
        assert_eq!(between(7, 7), 7);
        assert!((0..64).any(|_| between(i32::MIN, i32::MAX) < 0));
    }

    #[test]
    fn chance_follows_its_probability() {
        let count = |probability| (0..10_000).filter(|_| chance(probability)).count();
        assert_eq!((count(0.0), count(1.0)), (0, 10_000));
        assert!((2350..2650).contains(&count(0.25)));
    }

    #[test]
    #[should_panic(expected = "the list is empty")]
    fn picking_from_nothing_says_so() {
        pick::<u8>(&[]);
    }
}
