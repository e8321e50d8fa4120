//! The per-tick lists of a replay as short strings, which keep a typical file to a few KB.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::bounded::MAX_ITEMS;

/// One letter a tick: `a + 3 × move + turn`, where move is 0 for none or 1 + the direction,
/// and turn is 0 right, 1 none, 2 left.
pub(crate) mod steps {
    use super::*;
    use crate::tank::Step;

    pub(crate) fn serialize<S: Serializer>(steps: &[Step], out: S) -> Result<S::Ok, S::Error> {
        let letter = |step: &Step| {
            let movement = step.direction.map_or(0, |direction| direction + 1);
            char::from(b'a' + 3 * movement + (step.rotation + 1) as u8)
        };
        out.serialize_str(&steps.iter().map(letter).collect::<String>())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Step>, D::Error> {
        let step = |letter: char| match letter {
            'a'..='o' => {
                let code = letter as u8 - b'a';
                Ok(Step { direction: (code / 3).checked_sub(1), rotation: (code % 3) as i8 - 1 })
            }
            _ => Err(D::Error::custom(format!("{letter:?} is not a step"))),
        };
        // One more than any match has is enough for the record to be refused.
        String::deserialize(input)?.chars().take(MAX_ITEMS + 1).map(step).collect()
    }
}

/// One number a tick: twice the zigzag-coded change in fuel used, plus 1 for an overrun.
/// Each is written in base-64 digits of five bits, lowest first; 32 is added where more follow.
pub(crate) mod fuel {
    use super::*;
    use crate::tank::FuelUse;

    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const MORE: u64 = 32;
    /// Far above any allowance, and low enough that the coding cannot overflow.
    const MAX_USED: i64 = 1 << 43;

    pub(crate) fn serialize<S: Serializer>(ticks: &[FuelUse], out: S) -> Result<S::Ok, S::Error> {
        let mut text = String::new();
        let mut previous = 0;
        for tick in ticks {
            let change = tick.used as i64 - previous;
            previous = tick.used as i64;
            let mut number =
                (((change << 1) ^ (change >> 63)) as u64) << 1 | u64::from(tick.overrun);
            while number >= MORE {
                text.push(DIGITS[(number % MORE + MORE) as usize].into());
                number /= MORE;
            }
            text.push(DIGITS[number as usize].into());
        }
        out.serialize_str(&text)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Vec<FuelUse>, D::Error> {
        decode(&String::deserialize(input)?)
            .ok_or_else(|| D::Error::custom("the fuel record cannot be read"))
    }

    fn decode(text: &str) -> Option<Vec<FuelUse>> {
        let mut ticks = Vec::new();
        let (mut used, mut number, mut shift) = (0i64, 0u64, 0);
        for byte in text.bytes() {
            let digit = DIGITS.iter().position(|&known| known == byte)? as u64;
            number |= (digit % MORE) << shift;
            if digit >= MORE {
                shift = Some(shift + 5).filter(|&shift| shift < 50)?;
                continue;
            }
            let zigzag = number >> 1;
            used += (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64);
            if !(0..=MAX_USED).contains(&used) || ticks.len() == MAX_ITEMS {
                return None;
            }
            ticks.push(FuelUse { used: used as u64, overrun: number & 1 == 1 });
            (number, shift) = (0, 0);
        }
        (shift == 0).then_some(ticks)
    }
}
