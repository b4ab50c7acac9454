//! Writes a report's workbook as CSV or as XLSX.

pub mod csv;
mod decimal;
mod formula;
mod pending;
#[cfg(test)]
mod tests;
pub mod xlsx;
