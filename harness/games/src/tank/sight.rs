//! Range and aim, in integers, so that every machine agrees.

use super::{Cells, Tank};

pub const RANGE: i32 = 200;
/// How far from the line of fire a target's centre may lie.
pub const AIM_TOLERANCE: i32 = 10;
pub const SINE_UNIT: i64 = 65_536;

/// `round(65536 sin g)` for `g` from 0 to 90 degrees.
const QUARTER_SINE: [i32; 91] = [
    0, 1144, 2287, 3430, 4572, 5712, 6850, 7987, 9121, 10252, 11380, 12505, 13626, 14742, 15855,
    16962, 18064, 19161, 20252, 21336, 22415, 23486, 24550, 25607, 26656, 27697, 28729, 29753,
    30767, 31772, 32768, 33754, 34729, 35693, 36647, 37590, 38521, 39441, 40348, 41243, 42126,
    42995, 43852, 44695, 45525, 46341, 47143, 47930, 48703, 49461, 50203, 50931, 51643, 52339,
    53020, 53684, 54332, 54963, 55578, 56175, 56756, 57319, 57865, 58393, 58903, 59396, 59870,
    60326, 60764, 61183, 61584, 61966, 62328, 62672, 62997, 63303, 63589, 63856, 64104, 64332,
    64540, 64729, 64898, 65048, 65177, 65287, 65376, 65446, 65496, 65526, 65536,
];

/// The same for each whole degree.
pub const SINE: [i32; 360] = {
    let mut table = [0; 360];
    let mut degrees = 0;
    while degrees < 180 {
        table[degrees] = QUARTER_SINE[if degrees <= 90 { degrees } else { 180 - degrees }];
        table[degrees + 180] = -table[degrees];
        degrees += 1;
    }
    table
};

impl Tank {
    fn gun_sine_and_cosine(self) -> (i64, i64) {
        let gun = self.gun as usize;
        (SINE[gun].into(), SINE[(gun + 90) % 360].into())
    }

    #[inline]
    pub fn in_range(self, target: Tank) -> bool {
        (target.x - self.x).pow(2) + (target.y - self.y).pow(2) <= RANGE * RANGE
    }

    /// On a field without walls.
    #[inline]
    pub fn sees(self, target: Tank) -> bool {
        self.in_range(target) && self.aligned_with(target)
    }

    #[inline]
    pub fn sees_past(self, walls: Cells, target: Tank) -> bool {
        self.sees(target) && (walls.is_empty() || !walls.hide(self, target))
    }

    fn aligned_with(self, target: Tank) -> bool {
        let (dx, dy) = (i64::from(target.x - self.x), i64::from(target.y - self.y));
        let (sine, cosine) = self.gun_sine_and_cosine();
        dx * sine + dy * cosine >= 0
            && (dx * cosine - dy * sine).abs() <= i64::from(AIM_TOLERANCE) * SINE_UNIT
    }

    pub fn gun_slope(self) -> f64 {
        let (sine, cosine) = self.gun_sine_and_cosine();
        cosine as f64 / sine as f64
    }

    /// A square root is exactly rounded on every machine, which `hypot` is not.
    #[inline]
    pub fn distance_to(self, x: i32, y: i32) -> f64 {
        let (dx, dy) = (f64::from(x) - f64::from(self.x), f64::from(y) - f64::from(self.y));
        (dx * dx + dy * dy).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, y: i32, gun: i32) -> Tank {
        Tank { x, y, gun }
    }

    #[test]
    fn the_table_is_the_rounded_sine() {
        for (degrees, &sine) in SINE.iter().enumerate() {
            assert_eq!(sine, (65536.0 * (degrees as f64).to_radians().sin()).round() as i32);
        }
    }

    #[test]
    fn sight_includes_its_bounds() {
        let shooter = at(100, 100, 90);
        assert!(shooter.sees(at(300, 100, 0)));
        assert!(!shooter.sees(at(301, 100, 0)));
        assert!(shooter.sees(at(200, 110, 0)));
        assert!(!shooter.sees(at(200, 111, 0)));
        assert!(shooter.sees(at(100, 100, 0)));
        assert!(!shooter.sees(at(99, 100, 0)));
        assert!(at(100, 100, 0).sees(at(100, 250, 0)));
    }

    #[test]
    fn slopes_and_distances_take_any_value() {
        assert_eq!(at(15, 15, 0).gun_slope(), f64::INFINITY);
        assert_eq!(at(15, 15, 180).gun_slope(), f64::NEG_INFINITY);
        assert_eq!(at(15, 15, 90).gun_slope(), 0.0);
        assert_eq!(at(15, 15, 0).distance_to(18, 19), 5.0);
        assert_eq!(at(15, 15, 0).distance_to(i32::MIN, 15), 2_147_483_663.0);
    }
}
