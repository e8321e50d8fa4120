//! Times, as they are stored and as people write and read them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};

use crate::error::{Result, invalid};

/// Since 1970.
pub(crate) type Millis = i64;

pub(crate) const HOUR: Millis = 3_600_000;

/// Any other is a slip, which would make everyone late or nobody.
const YEARS: std::ops::RangeInclusive<i16> = 2000..=2999;

pub(crate) fn now() -> Millis {
    Timestamp::now().as_millisecond()
}

fn timestamp(time: Millis) -> Timestamp {
    Timestamp::from_millisecond(time).unwrap_or_default()
}

pub(crate) fn rfc_3339(time: Millis) -> String {
    format!("{:.3}", timestamp(time))
}

/// For a field of a reply.
pub(crate) fn serialize<S: Serializer>(
    time: &(impl Into<Option<Millis>> + Copy),
    out: S,
) -> Result<S::Ok, S::Error> {
    (*time).into().map(rfc_3339).serialize(out)
}

pub(crate) fn zone(name: &str) -> Result<TimeZone> {
    TimeZone::get(name.trim()).map_err(|_| {
        invalid!("there is no time zone {name:?}; write one such as Europe/Paris or UTC")
    })
}

/// By `strftime`.
pub(crate) fn written(time: Millis, zone_name: &str, format: &str) -> String {
    let zone = zone(zone_name).unwrap_or(TimeZone::UTC);
    timestamp(time).to_zoned_datetime(zone).strftime(format).to_string()
}

/// For a message or the log.
pub(crate) fn in_words(time: Option<Millis>, zone_name: &str) -> String {
    time.map_or("none".into(), |time| written(time, zone_name, "%-d %b %Y, %H:%M %Z"))
}

/// The first moment of the minute that `text` names. `None` if it is empty.
pub(crate) fn start(text: &str, zone_name: &str) -> Result<Option<Millis>> {
    Ok(deadline(text, zone_name)?.map(|time| time - time % 60_000))
}

/// The last moment of the minute that `text` names, or of the second if it names one. `None` if it is empty.
pub(crate) fn deadline(text: &str, zone_name: &str) -> Result<Option<Millis>> {
    let (text, zone) = (text.trim().replacen(' ', "T", 1), zone(zone_name)?);
    if text.is_empty() {
        return Ok(None);
    }
    let read = |format, rest| Some((DateTime::strptime(format, &text).ok()?, rest));
    let Some((local, rest)) = read("%Y-%m-%dT%H:%M", 59_999).or(read("%Y-%m-%dT%H:%M:%S", 999))
    else {
        return Err(invalid!("{text:?} is no date and time; write one such as 2027-03-01T23:59"));
    };
    if !YEARS.contains(&local.year()) {
        return Err(invalid!(
            "{text:?} is in the year {}; write all four digits of the year first, as in 2027-03-01T23:59",
            local.year()
        ));
    }
    let time = zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
        invalid!("the clocks change at {text} in {zone_name}, so that time comes twice or never; choose another")
    })?;
    Ok(Some(time.as_millisecond() + rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_lasts_to_the_end_of_its_minute_in_its_zone() {
        let read = |text| deadline(text, "America/New_York").map(|time| time.map(rfc_3339));
        assert_eq!(read("2027-01-15 23:59").unwrap().unwrap(), "2027-01-16T04:59:59.999Z");
        assert_eq!(read("2027-07-15T23:59:10").unwrap().unwrap(), "2027-07-16T03:59:10.999Z");
        assert!(read("2026-11-01T01:30").unwrap_err().message.contains("clocks change"));
        assert!(read("2027-01-15").is_err() && read("2027-01-15T23:59+01:00").is_err());
    }
}
