//! Each report's CSV and XLSX.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use crate::support::*;

/// The text of every cell.
fn cells(client: &Client, address: &str) -> String {
    let answer = client.get(address);
    if address.ends_with(".csv") {
        return answer.text();
    }
    let sheets = Xlsx::new(Cursor::new(answer.bytes())).unwrap().worksheets();
    sheets.iter().flat_map(|(_, cells)| cells.used_cells()).map(|(.., cell)| format!("{cell},")).collect()
}

#[test]
fn each_sheet_is_a_named_download() {
    let admin = TestServer::start().admin();
    let id = admin.publish("release=v1", failing("giraffe"));
    let run = run_id(&id, 1);
    let workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    for (path, name) in [
        (format!("executions/{id}"), &*id),
        (format!("runs/{run}"), &run),
        ("releases/v1".into(), "release_v1"),
        ("management".into(), "management"),
    ] {
        for (extension, media_type) in [("xlsx", workbook), ("csv", "text/csv; charset=utf-8")] {
            let address = format!("/api/{path}/report.{extension}");
            let answer = admin.get(&address);
            assert_eq!(answer.header("content-disposition"), format!("attachment; filename=\"{name}.{extension}\""));
            assert_eq!(answer.header("content-type"), media_type);
            assert!(cells(&admin, &address).contains(",giraffe,"), "{address}");
        }
    }
}

#[test]
fn a_private_failure_counts_for_everyone_and_only_its_owner_learns_more() {
    let server = TestServer::start();
    let (owner, others) = (server.admin().add_user("Owner", "publisher").client, server.admin());
    let private = json!({
        "name": "zebra test", "suite": ["zebra suite"], "status": "failed", "private": true, "owner": "zebra",
        "tags": ["zebra"], "failure": { "message": "zebra message" },
        "steps": [{ "title": "zebra step", "status": "FAIL" }],
    });
    let results = json!({ "release": "v2", "runs": [{ "name": "open test", "status": "passed" }, private] });
    let id = owner.publish_folder(&Folder::new(results));
    for file in ["report.xlsx", "report.csv"] {
        for (path, bad_news) in [
            (format!("executions/{id}"), "FAILED,Private test 1,"),
            ("management".into(), "FAILED,Private test 1,"),
            ("releases/v2".into(), "1 private test fails."),
        ] {
            let address = format!("/api/{path}/{file}");
            assert!(cells(&owner, &address).contains("zebra test"), "{address}");
            let seen = cells(&others, &address);
            assert!(seen.contains(bad_news) && !seen.contains("zebra"), "{address}: {seen}");
        }
        let run = |number| format!("/api/runs/{}/{file}", run_id(&id, number));
        assert!(!cells(&others, &run(1)).contains("zebra"));
        others.get(&run(2)).error(404);
    }
}
