//! The way from an input to the outputs, and what must hold of them beside the absence of a panic.

use std::sync::{Arc, LazyLock};

use testprint_core::{
    AnyReport, Assets, Conclusions, Export, ExportOptions, FontData, Format, ImportOptions, NoFiles, Report, Serial,
    Settings, Shard, Tree,
    changes::{Baselines, ChangeKind},
    files::{Files, Input, Part, PartContent},
    model::Timestamp,
    store::{Audience, Privacy, Stored},
};

pub static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::default);

pub struct Case<'a> {
    report: Report,
    files: Files,
    settings: &'a Settings,
}

fn now() -> Timestamp {
    Timestamp::from_clock(1_793_092_811_000)
}

impl<'a> Case<'a> {
    /// `None` if the input is refused.
    pub fn import(content: PartContent, settings: &'a Settings) -> Option<Self> {
        let part = Part { name: "results".into(), given: "results".into(), prefix: String::new(), content };
        let Input { shards, files, warnings, .. } =
            Input::read(vec![part], &ImportOptions::default(), settings, &Serial, &|| ());
        let options = ImportOptions { warnings, ..ImportOptions::default() };
        let report = Report::import(shards, &files, options, now(), settings, &Serial).ok()?;
        Some(Self { report, files, settings })
    }

    pub fn write(&self, format: Format) -> Vec<u8> {
        let (mut bytes, options) = (Vec::new(), ExportOptions::at(now()));
        let export = Export { options: &options, settings: self.settings, assets: self, workers: &Serial };
        export.write(&self.report, format, &mut bytes).expect("what was read can be written");
        bytes
    }

    pub fn assert_same_verdict(&self, other: &Self) {
        let (own, other) = (self.report.verdict(), other.report.verdict());
        assert_eq!((own.gate(), own.counts), (other.gate(), other.counts));
    }

    /// The stored form opens as the same report, and damage to it gives an error or another report.
    pub fn check_stored(mut self, damage: &[u8]) {
        // A server keeps attachments apart from the stored form.
        self.report.relocate(|_| None);
        let (json, Self { report, files, settings }) = (self.write(Format::Json), self);
        let mut bytes = report.store(Vec::new(), Privacy::AsStated, &Serial);
        let open = |bytes: &[u8], audience| Stored::open(bytes)?.report(bytes, audience, &Serial);
        let mut case = Self { report: open(&bytes, Audience::Owner).expect("it opens"), files, settings };
        assert_eq!(String::from_utf8_lossy(&case.write(Format::Json)), String::from_utf8_lossy(&json));
        for [high, low, value] in damage.as_chunks().0 {
            let at = usize::from(u16::from_be_bytes([*high, *low])) % bytes.len();
            bytes[at] = *value;
        }
        if let Ok(report) = open(&bytes, Audience::Others) {
            case.report = report;
            case.write(Format::Html);
        }
    }

    /// Every failure is new, accepted or still failing, and a comment keeps to its 25 lines.
    pub fn check_against(&self, baseline: Self) {
        let (mut baselines, options) = (Baselines::default(), ExportOptions::at(now()));
        baselines.add(&Arc::new(baseline.report), 0, &Serial);
        let changes = baselines.compare(&self.report, self.settings, &options, &Serial).expect("they compare");
        let failures = [ChangeKind::New, ChangeKind::Accepted, ChangeKind::StillFailing].map(|it| changes.count(it));
        assert_eq!(failures.iter().sum::<u64>(), self.report.verdict().counts.failing());
        let export = Export { options: &options, settings: self.settings, assets: self, workers: &Serial };
        for format in [Format::Html, Format::Comment] {
            let report = AnyReport::Execution(&self.report, Conclusions { matrix: None, changes: Some(&changes) });
            let mut bytes = Vec::new();
            export.write(report, format, &mut bytes).expect("the changes can be written");
            assert!(format == Format::Html || String::from_utf8_lossy(&bytes).lines().count() < 25);
        }
    }

    /// Each output that is an input too reads back, and none passes a gate that the results did not.
    pub fn check_round_trips(&self) {
        for format in [Format::Json, Format::Junit, Format::Ctrf] {
            let bytes = self.write(format);
            let shard = Shard::read("again", &bytes, self.settings, &Serial);
            let again = Report::import(vec![shard], &NoFiles, ImportOptions::default(), now(), self.settings, &Serial)
                .unwrap_or_else(|error| panic!("{format:?} does not read back: {error}"));
            let (before, after) = (self.report.verdict(), again.verdict());
            assert_eq!(before.gate(), after.gate(), "the gate of {format:?}");
            if format == Format::Json {
                assert_eq!(before.counts, after.counts);
                // Where secrets run into each other, masking a second time may take more, and so change the id.
                assert!(self.report.id() == again.id() || String::from_utf8_lossy(&bytes).contains("[masked]"));
            }
        }
    }
}

impl Assets for Case<'_> {
    fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.files.bytes(path)
    }

    fn font(&self, name: &str) -> Option<FontData> {
        let fonts = [testprint_fonts_text::FILES, testprint_fonts_cjk::FILES, testprint_fonts_han::FILES];
        fonts.into_iter().flatten().find(|(file, _)| *file == name).map(|(_, bytes)| Arc::new(*bytes) as FontData)
    }
}
