//! Writes one table as CSV, by RFC 4180.

use chrono::Timelike;
use csv::{Terminator, WriterBuilder};

use super::{
    decimal::{dollars, seconds},
    formula::defuse,
    pending::{Pending, failed},
};
use crate::{
    base::{Result, Sink},
    present::sheet::{Cell, Table},
    write::markup::Markup,
};

/// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub fn write(table: &Table, sink: &mut dyn Sink) -> Result<()> {
    sink.write(BYTE_ORDER_MARK.as_bytes())?;
    let pending = Pending::default();
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(&pending);
    let mut field = Vec::new();
    let mut write_row = |row: &[Cell]| {
        for cell in row {
            field.clear();
            value(&mut field, cell);
            writer.write_field(&field).map_err(failed)?;
        }
        writer.write_record(None::<&[u8]>).map_err(failed)?;
        pending.offer(sink)
    };
    write_row(&table.headers.iter().cloned().map(Cell::Text).collect::<Vec<_>>())?;
    table.for_each_row(&mut write_row)?;
    writer.flush().map_err(failed)?;
    pending.drain(sink)
}

fn value(out: &mut Vec<u8>, cell: &Cell) {
    match cell {
        Cell::Empty => {}
        Cell::Text(text) | Cell::Link(text) => defuse(out, text),
        Cell::Status(marker) => defuse(out, &marker.label),
        Cell::Integer(number) => _ = out.raw(itoa::Buffer::new().format(*number)),
        Cell::Count(count, _) => _ = out.number(*count),
        Cell::Percent(percent) => _ = out.number(*percent).raw("%"),
        Cell::Seconds(duration) | Cell::Elapsed(duration) => seconds(out, *duration),
        // Excel reads ISO 8601 as a time only with a space for the `T`, and with no offset.
        Cell::Time(time) => _ = out.raw(&time.with_nanosecond(0).unwrap_or(*time).to_string()),
        Cell::Day(day) => _ = out.raw(&day.to_string()),
        Cell::Dollars(amount) => dollars(out, *amount),
    }
}
