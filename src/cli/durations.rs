//! Lengths of time, and moments, as people type them.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};

/// Such as `90d`, `2w` or `1h30m`. Months and years have no fixed length, and are refused.
pub fn duration(text: &str) -> Result<SignedDuration, &'static str> {
    let span = text
        .parse::<Span>()
        .ok()
        .filter(|it| !it.is_negative() && it.get_years() == 0 && it.get_months() == 0);
    let epoch = Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC);
    span.and_then(|it| it.to_duration(&epoch).ok()).ok_or("write it like 90d, 12h or 30m")
}

/// A duration before now, a day in UTC, or a time with its offset.
pub fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let ago = || Timestamp::now().checked_sub(duration(text).ok()?).ok();
    let day = || {
        TimeZone::UTC
            .to_timestamp(crate::domain::versions::parse_day(text).ok().map(Date::into)?)
            .ok()
    };
    (text.parse().ok().or_else(ago).or_else(day))
        .ok_or("write it like 7d, 2027-03-31 or 2027-03-31T08:00:00Z")
}
