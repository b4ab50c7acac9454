use std::sync::Mutex;

use proptest::prelude::*;

use super::{
    fonts::{FontId, Fonts},
    frame::{Glyphs, Item, Kind, TextRun},
    layout::{BOTTOM, Layout, MARGIN, Slice, TOP},
    raster::Size,
};
use crate::{
    Format,
    base::{Assets, Code, Export, ExportOptions, FontData, Result, Serial, Settings, Sink},
    model::{Content, StepStatus},
    present::document::{
        Block, Column, Document, Fact, ImageSource, Marker, Picture, PictureSize, Row, Span, Step, Table, Width,
        reports::{self, Depth},
    },
    testing::{self, import, now},
    write::image::Gallery,
};

fn with_export<T>(assets: &dyn Assets, work: impl FnOnce(&Export) -> T) -> T {
    work(&Export { options: &ExportOptions::at(now()), settings: &Settings::default(), assets, workers: &Serial })
}

/// Each page's items at their place on it. `blocks` take the place of the report's own.
fn lay_out(results: &str, blocks: Option<Vec<Block>>) -> Vec<Vec<Item>> {
    let (report, fonts) = (import(results), Fonts::new(&testing::Fonts, "en"));
    let pages = with_export(&testing::Fonts, |export| {
        let mut document = reports::execution(&crate::wording::ENGLISH, &report, None, None, export, Depth::Full);
        if let Some(blocks) = blocks {
            document.body = blocks.into();
        }
        let gallery = Gallery::load(&document, export, |image| Ok(Size { width: image.width, height: image.height }));
        let layout = Layout::new(&document, &fonts, &gallery);
        let mut paginator = layout.paginator();
        layout.pieces().into_iter().for_each(|piece| paginator.add(layout.compose(piece)));
        paginator.finish();
        paginator.pages
    });
    let placed = |slice: &Slice| {
        let mut items = slice.items().to_vec();
        items.iter_mut().for_each(|item| item.area.y += slice.y);
        items
    };
    pages.iter().map(|page| page.slices.iter().flat_map(placed).collect()).collect()
}

fn lay_out_blocks(blocks: Vec<Block>) -> Vec<Vec<Item>> {
    lay_out("<testsuite/>", Some(blocks))
}

fn runs(items: &[Item]) -> impl Iterator<Item = &TextRun> {
    items.iter().filter_map(|item| if let Kind::Text(run) = &item.kind { Some(run) } else { None })
}

fn text_of(run: &TextRun) -> String {
    match &run.glyphs {
        Glyphs::Plain(text) => text.to_string(),
        Glyphs::Shaped { glyphs, .. } => glyphs.iter().filter_map(|glyph| glyph.text.as_deref()).collect(),
    }
}

fn paragraph(text: &str) -> Vec<Item> {
    lay_out_blocks(vec![Block::Paragraph(vec![text.into()])]).remove(0)
}

fn assert_within_margins(pages: &[Vec<Item>]) {
    let (width, height) = (595.28, 841.89);
    for Item { area, kind, .. } in pages.concat() {
        let across = area.x >= MARGIN - 0.1 && area.x + area.width <= width - MARGIN + 0.1;
        let down = area.y >= TOP - 1.0 && area.y + area.height <= height - BOTTOM + 1.0;
        assert!(across && down, "{kind:?} at {area:?}");
    }
}

/// It has no digit and no capital, which are left for the labels that layout adds.
fn any_text() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        6 => "[a-z]{1,12}",
        1 => "[a-z./_-]{30,260}",
        1 => "[а-яéß]{1,10}",
        1 => "[商品を搜尋장바]{1,60}",
        1 => "[ا-غא-ת]{1,9}",
        1 => "[ก-ฮ]{1,40}",
        1 => "(क्षि|हैं|🛒|👩‍💻|✓|──|e\u{301}){1,4}",
    ];
    prop::collection::vec((word, prop::sample::select(&[" ", " ", " ", "\n", "", "   "][..])), 0..30)
        .prop_map(|words| words.into_iter().map(|(word, space)| word + space).collect())
}

/// A block, and the texts that it holds.
fn any_block() -> impl Strategy<Value = (Block, String)> {
    (0..8, any_text(), any_text(), 1..5_usize).prop_map(|(kind, a, b, times)| {
        let line = |text: &str| vec![Span { text: text.into(), ..Span::default() }];
        let marker = Marker::from(StepStatus::Fail);
        let facts = || Block::Facts(vec![Fact { label: "1".into(), value: line(&b) }]);
        let block = match kind {
            0 => Block::Paragraph([line(&a), vec![line(&b).remove(0).bold().mono()]].concat()),
            1 => return (Block::Code { label: None, text: a.repeat(times * 3).into() }, a.repeat(times * 3)),
            2 => Block::Quote(vec![Block::List { start: None, items: vec![vec![Block::Note(line(&a)), facts()]] }]),
            3 => Block::Notice { tone: marker.tone, title: line(&a), lines: vec![line(&b)] },
            4 => Block::Quote(vec![Block::marked_heading(times as u8, line(&a), marker), facts()]),
            5 => {
                let picture = |size| Picture { image: None, name: "1".into(), has_caption: true, size };
                let pictures = [PictureSize::Small, PictureSize::Medium, PictureSize::Large][..times - 1].iter();
                let step = Step {
                    number: "1.2".into(),
                    marker: Some(marker),
                    title: line(&a),
                    body: vec![facts()],
                    steps: Vec::new(),
                    pictures: pictures.copied().map(picture).collect(),
                };
                Block::Steps(vec![(0..times * 2).fold(step, |inner, _| Step { steps: vec![inner], ..Step::default() })])
            }
            _ => {
                let columns = vec![
                    Column::text("1", Width::Share(times as u16)),
                    Column::text("2", Width::Share(1)),
                    Column::number("3", 40),
                ];
                let rows = (0..times)
                    .map(|_| Row::Cells { tone: None, anchor: None, cells: vec![line(&a), line(&b), line("4")] })
                    .collect();
                return (Block::Table(Table { columns, rows }), (a + &b).repeat(times));
            }
        };
        (block, a + &b)
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn layout_loses_no_text_and_stays_within_the_margins(blocks in prop::collection::vec(any_block(), 1..14)) {
        let (blocks, given): (Vec<_>, String) = blocks.into_iter().unzip();
        let pages = lay_out_blocks(blocks);
        assert_within_margins(&pages);

        let drawn: String = runs(&pages.concat()).map(text_of).filter(|text| text != "Image missing" && text != "1.2").collect();
        let sorted = |text: &str| {
            let mut characters: Vec<_> = text.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit() && !c.is_ascii_uppercase() && *c != '•').collect();
            characters.sort_unstable();
            characters
        };
        prop_assert_eq!(sorted(&drawn), sorted(&given));
    }

    #[test]
    fn no_text_in_a_report_leaves_the_margins(text in "\\PC{0,300}") {
        let run = serde_json::json!({
            "name": text, "status": "failed", "suite": [text], "failure": { "message": text, "expected": text, "actual": "x" },
            "steps": [{ "title": text, "status": "FAIL", "typedValue": text }], "variables": [{ "name": text, "value": text }],
            "rows": [{ "status": "failed", "values": [{ "name": text, "value": text }] }], "narrative": { "markdown": text },
        });
        assert_within_margins(&lay_out(&serde_json::json!({ "name": text, "release": text, "runs": [run] }).to_string(), None));
    }
}

#[test]
fn a_table_repeats_its_head_and_a_group_title_never_ends_a_page() {
    let suites: String = (0..150)
        .map(|suite| {
            format!("<testsuite name='suite {suite}'>{}</testsuite>", "<testcase name='case'/>".repeat(1 + suite % 7))
        })
        .collect();
    let pages = lay_out(&format!("<testsuites>{suites}</testsuites>"), None);
    assert!(pages.len() > 10);
    for page in &pages[1..pages.len() - 1] {
        let texts: Vec<_> = runs(page).map(text_of).collect();
        assert_eq!([&texts[0], &texts[1], &texts[texts.len() - 1]], ["Status", "Test", "case"]);
    }
}

#[test]
fn a_chapter_starts_on_the_page_of_its_first_step() {
    let run = |number: usize| {
        let properties = vec![serde_json::json!({ "name": "soil", "value": "clay" }); number % 12];
        let steps = vec![serde_json::json!({ "title": format!("dig {number}"), "status": "PASS" }); 1 + number % 5];
        serde_json::json!({ "name": format!("bed {number}"), "status": "passed", "properties": properties, "steps": steps })
    };
    let results = serde_json::json!({ "name": "garden", "runs": (0..150).map(run).collect::<Vec<_>>() });
    let mut chapters = 0;
    for page in lay_out(&results.to_string(), None) {
        let texts: Vec<_> = runs(&page).map(text_of).collect();
        for item in &page {
            if let Kind::Bookmark { level: 2, title } = &item.kind {
                assert!(texts.contains(&title.replace("bed", "dig")), "{title}");
                chapters += 1;
            }
        }
    }
    assert_eq!(chapters, 150);
}

#[test]
fn each_image_is_asked_for_once_and_reaches_the_sink_without_a_copy() {
    struct Only(Mutex<Option<Vec<u8>>>);
    impl Assets for Only {
        fn file(&self, _: &str) -> Option<Vec<u8>> {
            Some(self.0.lock().unwrap().take().expect("it is asked for twice"))
        }
        fn font(&self, name: &str) -> Option<FontData> {
            testing::Fonts.font(name)
        }
    }
    struct Kept(Vec<Vec<u8>>);
    impl Sink for Kept {
        fn write(&mut self, bytes: &[u8]) -> Result<()> {
            self.take(bytes.to_vec())
        }
        fn take(&mut self, bytes: Vec<u8>) -> Result<()> {
            self.0.push(bytes);
            Ok(())
        }
    }
    let png = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/images/rgb.png")).unwrap();
    let (address, report, mut sink) = (png.as_ptr(), import("<testsuite/>"), Kept(Vec::new()));
    let warnings = with_export(&Only(Mutex::new(Some(png))), |export| {
        let source = |name: &str| ImageSource { name: name.into(), content: Content::File("a.png".into()) };
        let images = vec![source("one"), source("other")];
        super::write(
            &Document {
                images,
                ..reports::execution(&crate::wording::ENGLISH, &report, None, None, export, Depth::Full)
            },
            None,
            export,
            &mut sink,
        )
    });
    assert_eq!(warnings, Ok(Vec::new()));
    assert_eq!(sink.0.iter().filter(|piece| piece.as_ptr() == address).count(), 1);
}

#[test]
fn han_text_gets_the_shapes_of_its_region() {
    for (text, font) in [
        ("搜索商品", FontId::SIMPLIFIED),
        ("搜尋這個商品", FontId::TRADITIONAL),
        ("商品を探す", FontId::JAPANESE),
        ("㐀", FontId::RARE_HAN),
    ] {
        assert_eq!(runs(&paragraph(text)).map(|run| run.font).collect::<Vec<_>>(), [font], "{text}");
    }
}

#[test]
fn right_to_left_words_run_that_way_around_a_number() {
    let items = paragraph("אב 12 גד");
    assert_eq!(runs(&items).map(text_of).collect::<String>(), "דג 12 בא");
}

#[test]
fn arabic_letters_take_their_joining_forms() {
    let items = paragraph("ععع");
    let Some(Glyphs::Shaped { glyphs, .. }) = runs(&items).next().map(|run| &run.glyphs) else {
        panic!("it is not shaped")
    };
    assert!(glyphs[0].id != glyphs[1].id && glyphs[1].id != glyphs[2].id && glyphs[0].id != glyphs[2].id);
}

#[test]
fn lines_break_between_thai_words_and_not_before_japanese_punctuation() {
    let lines = |text: &str| runs(&paragraph(text)).map(text_of).collect::<Vec<_>>();
    let thai = lines(&"ภาษาไทย".repeat(60));
    assert!(thai.len() > 2 && thai.iter().all(|line| line.starts_with("ภาษา") || line.starts_with("ไทย")), "{thai:?}");
    let japanese = lines(&"あ。".repeat(200));
    assert!(japanese.len() > 2 && japanese.iter().all(|line| line.starts_with('あ')));
}

#[test]
fn a_character_that_no_font_has_shows_its_code_point() {
    assert_eq!(runs(&paragraph("a\u{13000}b")).map(text_of).collect::<String>(), "a[U+13000]b");
}

#[test]
fn a_document_asks_only_for_the_fonts_it_needs() {
    struct Latin;
    impl Assets for Latin {
        fn font(&self, name: &str) -> Option<FontData> {
            testing::Fonts.font(name).filter(|_| name.starts_with("NotoSans-") || name.starts_with("NotoSansMono"))
        }
    }
    let write = |name| {
        let report =
            import(&format!("<testsuite name='a'><testcase name='{name}'><failure>b</failure></testcase></testsuite>"));
        with_export(&Latin, |export| export.write(&report, Format::Pdf, &mut Vec::new()))
    };
    assert_eq!(write("Größe › размер"), Ok(Vec::new()));
    let error = write("크기 גודל").unwrap_err();
    assert_eq!(
        (error.code, &*error.cause),
        (Code::MissingFont, "the document needs NotoSansKR-Regular.otf, NotoSansHebrew-Regular.ttf")
    );
}
