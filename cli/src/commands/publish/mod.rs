//! `testprint publish`: reads and masks the results here, and sends them with their files.

mod client;
mod gate;
mod pack;

use std::{path::PathBuf, time::Duration};

use clap::Args;
use testprint_core::{
    BaseUrl, Code, Error, Format, Report, Result, Settings,
    model::{ExecutionId, Text, Warning},
    store::{Privacy, StoredFile},
};
use testprint_edge::protocol::{Opening, Published, Rules, STORED};

use self::client::{Client, RequestError};
use crate::{
    args::{GateArgs, LabelArgs, ReadingArgs, TestCommandArgs, duration},
    config::ConfigFile,
    converter::{import_options, read_log},
    input::{Input, InputPaths},
    machine,
    output::Outputs,
    progress::Progress,
    summary,
    threads::Threads,
};

pub const HELP: &str = "\
The token is in TESTPRINT_TOKEN.

Examples:
  testprint publish test-results/ --server https://tests.example.com --name Smoke --release v2.14.0
  testprint publish junit.xml --server https://tests.example.com --key \"$PIPELINE_ID\" --job \"$JOB_NAME\" --jobs 4
  testprint publish junit.xml --server https://tests.example.com --gate=new --comment comment.md

Exit status:
  0  the server has the results
  1  with --gate: a test failed. With --gate=new, only a failure that the main branch does not have counts
  2  bad usage or bad input, or the server did not take them
  3  with --gate: the execution is inconclusive or not finished, or it crashed, timed out or was cancelled";

#[derive(Args)]
pub struct PublishArgs {
    /// Result files, folders, zip or tar(.gz) archives, or - for standard input. Several inputs are combined into one
    /// run
    #[arg(required_unless_present = "finish", value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The server's address
    #[arg(long, value_name = "URL")]
    server: BaseUrl,

    /// Make the tests private: only you see them, and others see only how many passed and failed
    #[arg(long)]
    private: bool,

    /// Leave out other tools' HTML reports and documents
    #[arg(long)]
    no_pages: bool,

    /// Also send PDFs and archives that no test attached and that cannot be masked
    #[arg(long, conflicts_with = "no_pages")]
    with_unmasked: bool,

    /// The settings file [default: testprint.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Jobs that give the same key and labels add to one execution
    #[arg(long, value_name = "TEXT", help_heading = "Parallel jobs")]
    key: Option<String>,

    /// This job's name, which must be unique in the execution. Required with --key
    #[arg(long, value_name = "NAME", requires = "key", help_heading = "Parallel jobs")]
    job: Option<String>,

    /// Finish the execution once this many jobs have published
    #[arg(long, value_name = "N", requires = "key", help_heading = "Parallel jobs")]
    jobs: Option<u32>,

    /// Finish the execution now
    #[arg(long, requires = "key", help_heading = "Parallel jobs")]
    finish: bool,

    /// End the execution as timed out if it has not finished after this long [default: 1h, or 6h with --key]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Parallel jobs")]
    timeout: Option<Duration>,

    #[command(flatten)]
    labels: LabelArgs,

    #[command(flatten)]
    test_command: TestCommandArgs,

    #[command(flatten)]
    reading: ReadingArgs,

    #[command(flatten)]
    gate: GateArgs,
}

#[derive(PartialEq)]
enum Sending {
    Everything,
    /// The execution has finished, so no files are sent. The response tells a job whether its results are in it.
    Results,
    /// The server already has these results, and at least as many files.
    Nothing,
}

pub fn run(args: PublishArgs) -> Result<u8> {
    check(&args)?;
    let comment = Outputs::new(args.gate.comment.iter().map(|path| (Format::Comment, path.clone())).collect())?;
    comment.check_before(&args.inputs)?;
    let client = Client::new(&args.server)?;
    let progress = Progress::start("Reading results");
    let rules: Rules = client.get("rules")?;
    let results = settings(&args, rules).and_then(|settings| {
        let results = (!args.inputs.is_empty()).then(|| read(&args, &settings, &comment, &progress)).transpose()?;
        Ok((results, settings))
    });
    let (results, settings) = results.inspect_err(|error| report_refusal(&args, &client, error))?;
    let mut published: Published = client.post("executions/open", &opening(&args, results.as_ref().map(|it| &it.0)))?;
    let mut warnings = Vec::new();
    if let Some((mut report, input)) = results {
        let limit = (!args.no_pages).then_some(u64::from(settings.limits.attachments_mib) << 20);
        let stored_files = published.files;
        let has_more =
            || stored_files.is_some_and(|stored_files| pack::count_files(&report, &input, limit) > stored_files);
        let sending = match (published.finished, &args.key) {
            (false, _) => Sending::Everything,
            (true, Some(_)) => Sending::Results,
            (true, None) if has_more() => Sending::Everything,
            (true, None) => Sending::Nothing,
        };
        let was_published = published.finished && args.key.is_none();
        let job = args.job.as_deref().unwrap_or("results");
        let (mut query, mut others) = (String::new(), Vec::new());
        if sending == Sending::Everything {
            let (execution, with_unmasked) = (&published.id, args.with_unmasked);
            let upload = pack::Upload { client: &client, execution, job, progress: &progress, with_unmasked };
            (query, others) = unless_files_refused(upload.send(&mut report, &input, limit), &mut report)?;
        }
        warnings.clone_from(&report.execution().warnings);
        if sending != Sending::Nothing {
            progress.stage(Some("Sending results"));
            let path = format!("executions/{}/shards/{}{query}", published.id, client::escaped(job));
            published = client.put(&path, STORED, &report.store(others, Privacy::all_if(args.private), &Threads))?;
        }
        warnings.extend((was_published && published.files == stored_files).then_some(Warning::AlreadyPublished));
    }
    if args.finish && !published.finished {
        published = client.post(&format!("executions/{}/finish", published.id), &())?;
    }
    drop(progress);
    summary::warnings(&warnings);
    summary::print_before(&links(&published, &args.server), &comment);
    gate::run(&args.gate, &client, &published, &settings, &comment)
}

/// The local settings, combined with the server's mask patterns and attachment limit.
fn settings(args: &PublishArgs, rules: Rules) -> Result<Settings> {
    let ConfigFile { mut settings, .. } = ConfigFile::read(args.config.as_deref())?;
    settings.mask.variables = machine::variables();
    settings.mask.patterns.extend(rules.mask_patterns);
    settings.limits.attachments_mib = settings.limits.attachments_mib.min(rules.attachments_mib);
    Ok(settings)
}

/// Tells the server that this job could not read its results. Otherwise the execution could pass without them.
fn report_refusal(args: &PublishArgs, client: &Client, error: &Error) {
    if args.key.is_some() && !args.inputs.is_empty() {
        let opening = Opening { refusal: Some(error.cause.clone()), ..opening(args, None) };
        // Ignore a failure here: the user needs to see the job's own error.
        _ = client.post::<Published>("executions/open", &opening);
    }
}

/// Rejects combinations of options in which something would be silently ignored.
fn check(args: &PublishArgs) -> Result<()> {
    let refused = |cause: &str, hint: &str| Err(Error::new(Code::InvalidOption, cause).hint(hint));
    let needs_results = args.test_command.exit_code.is_some()
        || args.test_command.log.is_some()
        || args.reading.expect_shards.is_some();
    match (args.inputs.is_empty(), &args.key, &args.job) {
        (false, Some(_), None) => {
            refused("--key needs --job", "name the job, so that its second try is not counted as another job")
        }
        (true, ..) if needs_results => refused(
            "--exit-code, --log and --expect-shards go with results",
            "give an INPUT, or give the number of jobs with --jobs",
        ),
        _ => Ok(()),
    }
}

fn read(args: &PublishArgs, settings: &Settings, comment: &Outputs, progress: &Progress) -> Result<(Report, Input)> {
    let mut options = import_options(&args.labels, &args.reading);
    (options.exit_code, options.takes_pages) = (args.test_command.exit_code, !args.no_pages);
    // The server counts the tests of all jobs together.
    options.min_tests = options.min_tests.filter(|_| args.key.is_none());
    options.log = args.test_command.log.as_deref().map(|path| read_log(path, settings)).transpose()?.flatten();
    let request = InputPaths { may_be_missing: args.test_command.exit_code.is_some(), ..InputPaths::of(&args.inputs) };
    let (input, shards, warnings) = Input::read(&request, &options, comment, settings, progress)?;
    options.warnings.extend(warnings);
    let report = Report::import(shards, &input, options, machine::now()?, settings, &Threads);
    comment.protect(input.protected_files(report.as_ref().ok().map(Report::id)))?;
    Ok((report.map_err(|error| input.as_given(error))?, input))
}

fn opening(args: &PublishArgs, report: Option<&Report>) -> Opening {
    let whole = report.filter(|_| args.key.is_none());
    let found = report.map(|report| report.execution().labels.clone()).unwrap_or_default();
    Opening {
        key: args.key.clone(),
        content: whole.map(Report::id).as_ref().map(ExecutionId::to_string),
        holds_private: whole.is_some_and(|report| report.private_counts().total > 0),
        private: args.private,
        labels: if whole.is_some() { found.clone() } else { args.labels.labels() },
        fallback_labels: found,
        started_at: args.labels.started_at,
        jobs: args.jobs,
        job: args.job.clone().filter(|_| !args.inputs.is_empty()),
        refusal: None,
        min_tests: args.reading.min_tests.filter(|_| whole.is_none()).map(|least| least.min(u32::MAX.into()) as u32),
        must_exist: args.inputs.is_empty(),
        timeout_seconds: args.timeout.map(|timeout| timeout.as_secs().clamp(1, u32::MAX.into()) as u32),
    }
}

/// Passes on what [`pack::Upload::send`] returned. If the server refused the files, the results are sent without them.
fn unless_files_refused(
    outcome: Result<(String, Vec<StoredFile>), RequestError>,
    report: &mut Report,
) -> Result<(String, Vec<StoredFile>)> {
    match outcome {
        Err(RequestError { status: Some(status @ (409 | 413)), error }) => {
            report.relocate(|_| None);
            // 409 means that the execution has finished. The response to the shard then says whether it has these
            // results.
            if status == 413 {
                report.add_warning(Warning::AttachmentsRefused { cause: error.cause.into() });
            }
            Ok(Default::default())
        }
        outcome => Ok(outcome?),
    }
}

fn links(Published { id, url, status, finished, files: _ }: &Published, server: &BaseUrl) -> String {
    let base = url.split_once("/#/").map_or(server.as_str(), |(base, _)| base);
    let state = if *finished { status.as_str() } else { "waiting for its other jobs" };
    let mut text = format!("Published {id}: {state}\n  Page   {url}\n");
    for (name, file) in [("PDF", "report.pdf"), ("JUnit", "report.junit.xml"), ("JSON", "export.json")] {
        text += &format!("  {name:6} {base}/api/executions/{id}/{file}\n");
    }
    // The text comes from the server, so strip control characters before it reaches a terminal.
    Text::new(&text).to_string()
}
