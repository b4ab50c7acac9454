use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::{CompressionMethod, ZipWriter};

use super::{entry::MAX_ENTRIES, list::MAX_DEPTH, *};
use crate::ingest::syntax::zip::entry_options;

const PREFIX: &str = "requirements.prefix = 'SRS-'";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/fixtures/requirements/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A line for each requirement, as `id | title | text | ^parent | risk | link`, or else the error.
fn show(files: &[(&str, &[u8])], settings: &str) -> String {
    let list = match RequirementList::read(files, &Settings::parse(settings).unwrap()) {
        Ok(list) => list.requirements,
        Err(error) => return error.to_string(),
    };
    let lines = list.iter().map(|one| {
        let parent = one.parent.map(|parent| format!("^{}", list[parent].id).into());
        let fields = [Some(one.id.clone()), Some(one.title.clone()), one.text.clone(), parent, one.risk.clone()];
        let fields = fields.into_iter().chain([one.link.clone()]).flatten();
        Vec::from_iter(fields.map(|field| field.replace('\n', "¶"))).join(" | ")
    });
    Vec::from_iter(lines).join("\n")
}

fn show_fixture(name: &str, settings: &str) -> String {
    show(&[(name, &fixture(name))], settings)
}

fn csv(text: &str) -> String {
    show(&[("a.csv", text.as_bytes())], "")
}

fn markdown(text: &str, settings: &str) -> String {
    show(&[("a.md", text.as_bytes())], settings)
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, entry_options(CompressionMethod::Deflated)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn reads_jira() {
    let want = "PUMP-2 | Stops on occlusion | Within 2 s,¶also on battery. | ^PUMP-1 | C\nPUMP-1 | Safe delivery";
    assert_eq!(show_fixture("jira.csv", ""), want);
    assert_eq!(show_fixture("jira.csv", PREFIX), want);
    let older = "Issue Type,Issue key,Issue id,Parent id,Summary,Custom field (Epic Link)\n\
        Epic,P-1,11,,a,\nStory,P-2,12,,b,P-1\nSub-task,P-3,13,12,c,";
    assert_eq!(csv(older), "P-1 | a\nP-2 | b | ^P-1\nP-3 | c | ^P-2");
}

#[test]
fn reads_a_tree_of_azure_devops() {
    let want = "SRS-41 | Safe delivery\n\
        SRS-42 | Alarms | Below 5 °C & above 10^3 Pa:¶- sound¶- light | ^SRS-41\n\
        SRS-48 | Stops on occlusion | If a < b, show <name>. | ^SRS-42\n\
        SRS-43 | Display | ^SRS-41";
    assert_eq!(show_fixture("azure-devops.csv", PREFIX), want);
}

#[test]
fn reads_a_workbook_with_a_cover_merged_cells_formatted_numbers_and_tests() {
    let want = "SYS-1 | Delivers the dose | Within 5 %.\n\
        SRS-007 | Stops on occlusion | Within 2 s.¶Also on battery. | ^SYS-1 | C\n\
        SRS-012 | Sounds an alarm | ^SYS-1\n\
        SRS-013 | Is loud | ^SRS-012";
    assert_eq!(show_fixture("xlsxwriter.xlsx", ""), want);
    assert_eq!(show_fixture("libreoffice.xlsx", ""), want);
}

#[test]
fn reads_the_ways_in_which_people_write_a_sheet() {
    for text in [
        "ID,Title\nSRS-1,Stops\nSRS-2,Wärms",
        "\u{FEFF}sep=;\r\nPump;;\r\nVersion:;1.2;\r\n\r\nReq. ID;Title (short);Owner\r\nSRS-1;Stops;QA\r\n;;\r\nSRS-2;Wärms;",
        "Document ID,SRS-0,Title,Pump\nSRS ID,Requirement\n1. Delivery\nSRS-1,Stops\n,2 Heat\nSRS-2,Wärms\nTotal,2\nGenerated on Monday by the tracker of the QA team.",
        "#\tRequirement\tTitle\n1\tSRS-1\tStops\n2\tSRS-2\tWärms",
        "No,ID,Name\n1,SRS-1,Stops\nNo,ID,Name\n2,SRS-2,Wärms\n,Approved by:,QA team",
        "ID,Title\n3.1,Delivery\nSRS-1,Stops\n,HEAT\nSafety\nSRS-2,Wärms",
        "Section,ID,Text\nDelivery,,\n,SRS-1,Stops\n,SRS-2,Wärms",
        "ID,Object Heading,Object Text\nSRS-3,Delivery,\nSRS-1,,Stops\nSRS-2,,Wärms",
        "ID,Type,Title,Parent\nF-1,Folder,Delivery,\nSRS-1,Story,Stops,F-1\nSRS-2,Story,Wärms,-",
        "ID,Title,Test case,Result\nSRS-1,Stops,TC-1,Pass\nSRS-2,Wärms,,",
        "SRS-1;Stops\nSRS-2;Wärms",
    ] {
        assert_eq!(csv(text), "SRS-1 | Stops\nSRS-2 | Wärms", "{text}");
    }
    let utf16: Vec<_> = "\u{FEFF}ID\tTitle\nR1\tWärms".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(show(&[("a.txt", &utf16)], ""), "R1 | Wärms");
    assert_eq!(show(&[("a.csv", b"ID;Title\nR1;W\xE4rms")], ""), "R1 | Wärms");
}

#[test]
fn a_row_that_may_be_a_requirement_is_never_dropped() {
    for (rows, want) in [
        (",Stops on occlusion,", "cell A3 has no id for “Stops on occlusion”"),
        (",Logout,", "cell A3 has no id for “Logout”"),
        (",,Stops", "cell A3 has no id for “Stops”"),
        (",ALARMS,Are loud", "cell A3 has no id for “ALARMS”"),
        (",1. It shall stop,", "cell A3 has no id for “1. It shall stop”"),
        ("-,Stops,", "cell A3 has no id for “Stops”"),
        ("TBD,Stops,", "cell A3 has “TBD”, which is no id like the others"),
        ("SRS-3;Stops", "cell A3 has “SRS-3;Stops”, which is no id"),
        ("It shall stop", "cell A3 has “It shall stop”, which is no id"),
        ("The pump stops on occlusion.", "cell A3 has “The pump stops on occlusion.”, which is no id"),
        (",Total,Is shown", "cell A3 has no id for “Total”"),
        ("#REF!,Stops,", "cell A3 has “#REF!”, which is the error of a formula"),
        ("2027-03-01,Stops,", "cell A3 has “2027-03-01”, which is a date"),
        (",,,SRS-3,Stops", "cell D3 has “SRS-3”, which looks like a requirement's id, in a place that is not read"),
    ] {
        assert_eq!(csv(&format!("ID,Title,Text\nSRS-1,a,\n{rows}\nSRS-2,b,")), format!("a.csv: {want}"));
    }
    assert!(csv("SRS-3,Stops\nID,Title\nSRS-1,a").starts_with("a.csv: cell A1 has “SRS-3”"));
    assert_eq!(csv("ID,Title\nR1,a\nR2,b\n48,Stops"), "R1 | a\nR2 | b\n48 | Stops");
    assert_eq!(csv("ID,Title\nSRS-1\ntotal-price,a"), "SRS-1 | \ntotal-price | a");
}

#[test]
fn names_the_place_of_a_wrong_id_or_parent() {
    for (rows, want) in [
        ("R-1,a,\nr_1,b,", "cell A3 repeats the id “r_1” of cell A2"),
        ("R-1,a,R-9", "cell C2 has “R-9”, which names a parent that is not in the list"),
        ("R-1,a,\nR-2,b,\"R-1, R-9\"", "cell C3 has “R-1, R-9”, which names several parents"),
        ("R-1,a,R-1", "cell C2 starts a circle of parents: R-1 → R-1"),
        ("R-1,a,R-2\nR-2,b,R-3\nR-3,c,R-2", "cell C3 starts a circle of parents: R-2 → R-3 → R-2"),
        ("", "the file has no requirement"),
    ] {
        assert_eq!(csv(&format!("ID,Title,Parent\n{rows}")), format!("a.csv: {want}"));
    }
    assert_eq!(csv(""), "a.csv: the sheet has no header for a requirement's id and its title");
    assert_eq!(show(&[], ""), "there is no list of requirements");
}

#[test]
fn several_files_make_one_list() {
    let (software, system) = (b"ID,Title,Parent\n1,a,sys_1: Doses\n2,b,1.0", b"# SYS-1 Doses");
    let files: [(&str, &[u8]); 2] = [("/home/qa/a.csv", software), ("C:\\qa\\b.md", system)];
    assert_eq!(show(&files, PREFIX), "SRS-1 | a | ^SYS-1\nSRS-2 | b | ^SRS-1\nSYS-1 | Doses");
    let sources = RequirementList::read(&files, &Settings::default()).unwrap().sources;
    let facts = Vec::from_iter(sources.iter().map(|it| (&*it.path, it.format.as_deref().unwrap(), it.size.unwrap())));
    assert_eq!(facts, [("a.csv", "csv", 40), ("b.md", "markdown", 13)]);
    assert_eq!(sources[1].sha256, Some(digest::sha256(system)));
    assert_eq!(
        show(&[("a.md", system), ("b.md", system)], ""),
        "b.md:1: this line repeats the id “SYS-1” of line 1 of a.md"
    );
}

#[test]
fn the_settings_name_columns() {
    let file: [(&str, &[u8]); 1] = [("a.csv", b"ID;Tag;Wording;Class;Parent;URL\n1;A-1;Stops;B;X-1;javascript:a()")];
    let columns = "[requirements.columns]\nid = 'tag'\ntitle = 'Wording'\nparent = ''\n";
    assert_eq!(show(&file, &format!("{columns}risk = 'Class'")), "A-1 | Stops | B");
    let error = show(&file, &format!("{columns}risk = 'Clas'"));
    assert_eq!(error, "no list of requirements has a column or attribute “Clas”");
}

#[test]
fn reads_reqif_alone_and_in_a_zip() {
    let want = "SRS-2 | Delivers the dose. | Class A\n\
        SRS-48 | Stops on occlusion. | Stops on occlusion.¶Within 2 s. | ^SRS-2 | Class C\n\
        SRS-50 | Log | Is in no specification. | Class A";
    assert_eq!(show_fixture("module.reqif", PREFIX), want);
    let xml = fixture("module.reqif");
    assert_eq!(show(&[("a.zip", &zip(&[("a.png", b""), ("b.reqif", &xml)]))], PREFIX), want);
    let twice = show(&[("a.reqifz", &zip(&[("b.reqif", &xml), ("c.reqif", &xml)]))], "");
    assert_eq!(twice, "a.reqifz/c.reqif:25: this line repeats the id “2” of line 25 of a.reqifz/b.reqif");
    assert_eq!(show(&[("a.reqif", &xml[..xml.len() - 12])], ""), "a.reqif:48: the file is cut off");
    let without_id = String::from_utf8(xml).unwrap().replace("THE-VALUE=\"50\"", "");
    assert_eq!(show(&[("a.reqif", without_id.as_bytes())], ""), "a.reqif:33: this line has no id for “Log”");
}

#[test]
fn where_headings_have_a_type_a_requirement_needs_no_text() {
    let xml = String::from_utf8(fixture("module.reqif")).unwrap();
    let xml = xml.replace("</SPEC-TYPES>", "<SPEC-OBJECT-TYPE IDENTIFIER='h' LONG-NAME='Heading'/></SPEC-TYPES>");
    let xml = xml.replace("\"o1\"><TYPE><SPEC-OBJECT-TYPE-REF>t", "\"o1\"><TYPE><SPEC-OBJECT-TYPE-REF>h");
    assert!(show(&[("a.xml", xml.as_bytes())], "").starts_with("2 | Delivers the dose. | Class A\n3 | Alarms | ^2 |"));
}

#[test]
fn reads_markdown() {
    let want = "SYS-1 | Delivers the dose | Within 5 % of the rate.¶Alarms\n\
        SRS-1 | Stops on occlusion | ## SRS-9 No heading¶Risk: none¶Rationale¶A blocked line harms. | ^SYS-1 | C | \
        https://example.com/SRS-1\n\
        SRS-2 | Sounds an alarm | ^SRS-1";
    assert_eq!(show_fixture("list.md", ""), want);
    assert_eq!(show_fixture("list.md", PREFIX), want);
    assert_eq!(
        markdown("## R1. Stops\n## Requirement FR-2 – Warms\n## R3 Logs", ""),
        "R1 | Stops\nFR-2 | Warms\nR3 | Logs"
    );
    assert_eq!(markdown("#\u{A0}R-1 Stops\r```\r# R-9\r```\r# R-2 Logs", ""), "R-1 | Stops | # R-9\nR-2 | Logs");
    assert_eq!(markdown("# 1 Scope\n## 48: Stops", PREFIX), "SRS-48 | Stops");
    assert_eq!(markdown("## S3 upload: SRS-backup", PREFIX), "SRS-backup | S3 upload");
}

#[test]
fn markdown_drops_no_requirement() {
    for (rest, want) in [
        ("## Warms\nIt shall warm.", "a.md:2: this line has no id for “Warms”"),
        ("## Warms\nRisk: B", "a.md:2: this line has no id for “Warms”"),
        ("##SRS-2 Warms", "a.md:2: this line has “SRS-2”"),
        ("<details>\n## SRS-2 Warms", "a.md:3: this line has “SRS-2”"),
        ("```\n## SRS-2 Warms\n", "a.md:2: this line starts code or a comment that does not end"),
        ("- **SRS-2** Warms", "a.md:2: this line has “SRS-2”"),
        ("| ID | Title |\n|-|-|\n| SRS-2 | Warms |", "a.md:4: this line has “SRS-2”"),
        ("\nParent: SRS-2", "a.md:3: this line has “SRS-2”, which names a parent that is not in the list"),
    ] {
        let error = markdown(&format!("## SRS-1 Stops\n{rest}"), "");
        assert!(error.starts_with(want), "{error}");
    }
}

#[test]
fn masks_text_and_keeps_ids() {
    let rows = "ID,Title,Text,Link\n\
        KEY-12345678,Password: reset by mail,Log in with password=Tr0ub4dor-9,https://qa:Xk29-fjw7q@example.com/1\n\
        KEY-2,Refuses Tr0ub4dor-9,The password shall have 12 characters.,";
    let want = "KEY-12345678 | Password: reset by mail | Log in with password=[masked] | https://qa:[masked]@example.com/1\n\
        KEY-2 | Refuses [masked] | The password shall have 12 characters.";
    assert_eq!(show(&[("a.csv", rows.as_bytes())], "mask.patterns = ['KEY-\\d+']"), want);
    assert_eq!(
        csv("ID,Title\nR1,a\n,Use password=Tr0ub4dor-9 here"),
        "a.csv: cell A3 has no id for “Use password=[masked] here”"
    );
}

#[test]
fn tells_lists_from_results_and_test_data() {
    let is_list = |name: &str, bytes: &[u8]| is_requirement_list(name, bytes, &Settings::default());
    for name in ["jira.csv", "azure-devops.csv", "list.md", "module.reqif"] {
        assert!(is_list(name, &fixture(name)), "{name}");
    }
    assert!(is_list("a.zip", &zip(&[("b.reqif", b"")])));
    for (name, text, want) in [
        ("a.csv", "ID,Title,Status\nFR-1,Stops,Approved", true),
        ("requirements.csv", "ID,Name\n1,Stops", true),
        ("a.csv", "ID,Title,Status\nFR-1,Stops,Pass", false),
        ("a.csv", "Test,Requirement,Description,Result\nStops,SRS-1,a,", false),
        ("a.csv", "ID,Title,Requirement,Result\nT-1,Stops,SRS-1,", false),
        ("users.csv", "id,name,email\n1,a,a@example.com", false),
        ("products.csv", "id,title,price\nSKU-1,Lamp,3", false),
        ("README.md", "# Shop\n## PUMP-1 is fixed", false),
        ("notes.md", "# Shop\n## OAuth2\n## x86-64\n## v1.2.0\n## S3", false),
        ("junit.xml", "<testsuite name='SRS-1'/>", false),
        ("a.json", "{\"id\": 1, \"title\": \"It shall\"}", false),
    ] {
        assert_eq!(is_list(name, text.as_bytes()), want, "{text}");
    }
    assert!(!is_list("a.zip", &zip(&[("junit.xml", b"<testsuite/>")])));
}

#[test]
fn keeps_to_its_limits() {
    let chain = |length: usize| (1..length).map(|at| format!("R{at},a,R{}\n", at - 1)).collect::<String>();
    let read = |length| csv(&format!("ID,Title,Parent\nR0,a,\n{}", chain(length)));
    assert_eq!(read(MAX_DEPTH).lines().count(), MAX_DEPTH);
    assert_eq!(read(MAX_DEPTH + 1), "a.csv: cell A42 has a requirement more than 40 levels deep");
    assert!(read(MAX_ENTRIES + 1).ends_with("more than the limit of 200,000 requirements and headings"));
    let small = "limits.result-file-mib = 1";
    assert_eq!(show(&[("a.csv", &[b' '; 2 << 20])], small), "a.csv: the file is larger than the limit of 1 MiB");
    let packed = zip(&[("b.reqif", &vec![b' '; 5 << 20])]);
    assert_eq!(show(&[("a.reqifz", &packed)], small), "a.reqifz/b.reqif: the file is larger than the limit of 4 MiB");
}

proptest! {
    #[test]
    fn a_list_has_every_row_and_no_circle(parents in prop::collection::vec(prop::option::of(0..9usize), 1..9)) {
        let row = |(at, parent): (usize, &Option<usize>)| {
            format!("R{at},a,{}\n", parent.map(|parent| format!("r{parent}")).unwrap_or_default())
        };
        let text = format!("ID,Title,Parent\n{}", String::from_iter(parents.iter().enumerate().map(row)));
        let reaches_top = |start| (0..9).try_fold(start, |at: usize, _| *parents.get(at).unwrap_or(&Some(at))).is_none();
        let list = RequirementList::read(&[("a.csv", text.as_bytes())], &Settings::default());
        let read = list.ok().map(|list| Vec::from_iter(list.requirements.iter().map(|one| one.parent)));
        prop_assert_eq!(read, (0..parents.len()).all(reaches_top).then(|| parents.clone()));
    }
}
