//! A sheet of manual results as a request's body, and the memory that it is estimated to take.

use crate::support::*;

#[test]
fn a_workbook_is_one_result_file_and_no_archive() {
    let admin = TestServer::start().admin();
    let workbook = include_bytes!("../../../examples/manual/results.xlsx").as_slice();
    let text = include_bytes!("../../../examples/manual/results.csv").as_slice();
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
