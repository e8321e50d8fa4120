//! An arctangent in degrees. It needs half the fuel of `atan2`, is exact along the axes and the
//! diagonals, and gives the same bits in a native test as in a match.

/// tan 22.5°.
const EIGHTH: f64 = std::f64::consts::SQRT_2 - 1.0;

/// `atan(t) / t` in degrees, by powers of `t²`: its Chebyshev interpolant for `t` up to `EIGHTH`.
const FIT: [f64; 8] = [
    57.295_779_513_038_916,
    -19.098_593_138_619_247,
    11.459_151_913_518_834,
    -8.184_923_231_724_508,
    6.361_805_795_216_378,
    -5.152_293_898_811_734,
    3.995_649_142_521_976_2,
    -2.156_992_664_872_772,
];

/// The angle from 0 to 90 whose tangent is `opposite / adjacent`. Neither may be negative.
#[inline]
pub(super) fn arctangent(opposite: f64, adjacent: f64) -> f64 {
    if opposite == 0.0 {
        return 0.0;
    }
    // Measured from the nearest multiple of 45°, so that one division is enough.
    let (base, t) = if opposite <= EIGHTH * adjacent {
        (0.0, opposite / adjacent)
    } else if adjacent <= EIGHTH * opposite {
        (90.0, -adjacent / opposite)
    } else {
        (45.0, (opposite - adjacent) / (opposite + adjacent))
    };
    let (t2, t4) = (t * t, t * t * (t * t));
    let pair = |first: usize| FIT[first] + FIT[first + 1] * t2;
    base + t * (pair(0) + pair(2) * t4 + (pair(4) + pair(6) * t4) * (t4 * t4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_atan2_over_the_whole_field() {
        for (x, y) in (0..500).flat_map(|x| (0..500).map(move |y| (f64::from(x), f64::from(y)))) {
            assert!((arctangent(x, y) - x.atan2(y).to_degrees()).abs() < 1e-10, "{x}, {y}");
        }
        assert_eq!(
            [(0.0, 7.0), (7.0, 7.0), (7.0, 0.0)].map(|(x, y)| arctangent(x, y)),
            [0.0, 45.0, 90.0]
        );
    }
}
