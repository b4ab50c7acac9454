//! The parts of a workbook that say what the other parts are.

use chrono::SecondsFormat;

use super::{archive::Archive, layout::Sheet};
use crate::{
    base::{Export, Result},
    ingest::files::OwnOutput,
    write::markup::Markup,
};

pub const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
pub const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SCHEMAS: &str = "http://schemas.openxmlformats.org/";

// The kinds of relationship, as paths below `SCHEMAS`.
pub const HYPERLINK: &str = "officeDocument/2006/relationships/hyperlink";
const WORKBOOK: &str = "officeDocument/2006/relationships/officeDocument";
const WORKSHEET: &str = "officeDocument/2006/relationships/worksheet";
const STYLES: &str = "officeDocument/2006/relationships/styles";
const PROPERTIES: &str = "package/2006/relationships/metadata/core-properties";

/// The path below `xl/` of the sheet with this number.
pub fn sheet_path(number: usize) -> String {
    format!("worksheets/sheet{number}.xml")
}

/// Writes the list of parts and the list of sheets. The summary is sheet 1, and `sheets` follow it.
pub fn write_index(archive: &mut Archive, summary_name: &str, sheets: &[&Sheet]) -> Result<()> {
    let paths: Vec<_> = (1..=sheets.len() + 1).map(sheet_path).collect();
    archive.start_with(OwnOutput::XLSX_FIRST_PART, OwnOutput::XLSX_MARK)?;
    content_types(&mut archive.xml, &paths);
    let top = [(WORKBOOK, "xl/workbook.xml".into()), (PROPERTIES, "docProps/core.xml".into())];
    write_relationships(archive, "_rels/.rels", &top)?;

    archive.start("xl/workbook.xml")?;
    let out = &mut archive.xml;
    out.raw("<workbook").attribute("xmlns", SPREADSHEET).attribute("xmlns:r", RELATIONSHIPS);
    out.raw("><bookViews><workbookView/></bookViews><sheets>");
    for (number, name) in (1..).zip([summary_name].into_iter().chain(sheets.iter().map(|sheet| &*sheet.name))) {
        out.raw("<sheet").attribute("name", name).raw(" sheetId=\"").number(number);
        out.raw("\" r:id=\"rId").number(number).raw("\"/>");
    }
    out.raw("</sheets><definedNames>");
    for (index, Sheet { name, rows, last_column }) in (1..).zip(sheets) {
        // LibreOffice shows no filter without the first name. The second repeats the header on each printed page.
        out.raw("<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"").number(index).raw("\" hidden=\"1\">");
        out.text(&format!("'{name}'!$A$1:${last_column}${}", rows + 1)).raw("</definedName>");
        out.raw("<definedName name=\"_xlnm.Print_Titles\" localSheetId=\"").number(index).raw("\">");
        out.text(&format!("'{name}'!$1:$1")).raw("</definedName>");
    }
    out.raw("</definedNames></workbook>");

    let targets = paths.into_iter().map(|path| (WORKSHEET, path)).chain([(STYLES, "styles.xml".into())]);
    write_relationships(archive, "xl/_rels/workbook.xml.rels", &targets.collect::<Vec<_>>())
}

fn content_types(out: &mut Vec<u8>, sheet_paths: &[String]) {
    out.raw("<Types xmlns=\"").raw(SCHEMAS).raw("package/2006/content-types\">");
    out.raw("<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>");
    out.raw("<Default Extension=\"xml\" ContentType=\"application/xml\"/>");
    out.raw("<Override PartName=\"/docProps/core.xml\"");
    out.raw(" ContentType=\"application/vnd.openxmlformats-package.core-properties+xml\"/>");
    let sheets = sheet_paths.iter().map(|path| (path.as_str(), "worksheet"));
    for (path, kind) in [("workbook.xml", "sheet.main"), ("styles.xml", "styles")].into_iter().chain(sheets) {
        out.raw("<Override PartName=\"/xl/").raw(path);
        out.raw("\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.").raw(kind);
        out.raw("+xml\"/>");
    }
    out.raw("</Types>");
}

/// Each target is a kind of relationship and a path or URL. Their ids are `rId1`, `rId2` and so on.
pub fn write_relationships(archive: &mut Archive, part: &str, targets: &[(&str, String)]) -> Result<()> {
    archive.start(part)?;
    archive.xml.raw("<Relationships xmlns=\"").raw(SCHEMAS).raw("package/2006/relationships\">");
    for (number, (kind, target)) in (1..).zip(targets) {
        let out = archive.xml.raw("<Relationship Id=\"rId").number(number).raw("\" Type=\"").raw(SCHEMAS).raw(kind);
        out.raw("\"").attribute("Target", target).raw(if *kind == HYPERLINK {
            " TargetMode=\"External\"/>"
        } else {
            "/>"
        });
        archive.offer()?;
    }
    archive.xml.raw("</Relationships>");
    Ok(())
}

pub fn write_properties(archive: &mut Archive, title: &str, export: &Export) -> Result<()> {
    archive.start("docProps/core.xml")?;
    let out = &mut archive.xml;
    out.raw("<cp:coreProperties xmlns:cp=\"").raw(SCHEMAS).raw("package/2006/metadata/core-properties\"");
    out.attribute("xmlns:dc", "http://purl.org/dc/elements/1.1/")
        .attribute("xmlns:dcterms", "http://purl.org/dc/terms/");
    out.attribute("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
    out.raw("><dc:title>").text(title).raw("</dc:title><dc:creator>").text(&export.settings.brand.name);
    out.raw("</dc:creator><dcterms:created xsi:type=\"dcterms:W3CDTF\">");
    out.raw(&export.options.now.utc().to_rfc3339_opts(SecondsFormat::Secs, true));
    out.raw("</dcterms:created></cp:coreProperties>");
    Ok(())
}
