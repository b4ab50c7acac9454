//! Writes fractions from integers, which is exact and faster than formatting a float.

use crate::{model::Duration, write::markup::Markup};

/// Appends `units / 10^places`, without trailing zeros.
pub fn decimal(out: &mut Vec<u8>, units: u64, places: u32) {
    let one = 10_u64.pow(places);
    out.number(units / one);
    if !units.is_multiple_of(one) {
        // Adding `one` keeps the fraction's leading zeros.
        out.raw(".").raw(itoa::Buffer::new().format(one + units % one)[1..].trim_end_matches('0'));
    }
}

pub fn seconds(out: &mut Vec<u8>, duration: Duration) {
    decimal(out, duration.micros(), 6);
}

pub fn dollars(out: &mut Vec<u8>, amount: f64) {
    out.raw(if amount < 0.0 { "-" } else { "" });
    decimal(out, (amount.abs() * 1e9 + 0.5) as u64, 9);
}
