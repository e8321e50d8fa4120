//! Numbers and lists in a sentence.

/// A half rounds up, as it does on the contest site.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0).round() / 10.0)
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// `1 match`, `2,000 matches`.
pub fn counted(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

/// `a, b, c, d, e and 7 more`.
pub fn first_few(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown = Vec::from_iter(items.iter().take(SHOWN).map(AsRef::as_ref)).join(", ");
    match items.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {} more", grouped(more as u64)),
    }
}

/// Such as "25 minutes", for a time that is only an estimate.
pub fn rough_duration(time: std::time::Duration) -> String {
    let units =
        [(86_400.0, "day", "days"), (3_600.0, "hour", "hours"), (60.0, "minute", "minutes")];
    let fitting = units.into_iter().find(|(seconds, ..)| time.as_secs_f64() >= 2.0 * seconds);
    let (seconds, one, many) = fitting.unwrap_or((1.0, "second", "seconds"));
    counted((time.as_secs_f64() / seconds).round() as u64, one, many)
}
