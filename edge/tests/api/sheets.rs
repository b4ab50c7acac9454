//! A sheet of manual results as a request's body, and the memory that it is estimated to take.

use bytes::Bytes;

use crate::support::*;

#[test]
fn a_workbook_is_one_result_file_and_no_archive() {
    let admin = TestServer::start().admin();
    let workbook = Bytes::from_static(include_bytes!("../../../examples/manual/results.xlsx"));
    let text = Bytes::from_static(include_bytes!("../../../examples/manual/results.csv"));
    for sheet in [workbook, text] {
        assert_eq!(admin.post("/api/executions", sheet).field("status"), "failed");
    }
}

#[test]
fn each_line_counts_towards_the_memory() {
    let admin = TestServer::with_config(|config| config.memory = 12 << 20).admin();
    let sheet = |tests| format!("Test,Result\n{}", "a,ok\n".repeat(tests));
    assert_eq!(admin.post("/api/executions", sheet(1000)).status, 201);
    admin.post("/api/executions", sheet(100_000)).error(413);
}
