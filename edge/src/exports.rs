//! The routes that return reports and exports. Each finds the executions that its URL refers to, and renders them.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use testprint_core::{
    Author, Evidence, ExportOptions, Format, Zone,
    management::ManagementOptions,
    model::{Day, Label, ReleaseLabel, RunId, Text, Timestamp},
    overview,
    release::{ReleaseOptions, Seen},
    wording,
};

use crate::{
    Api, Fault, Outcome, Statement,
    access::{self, Caller, Kind, shares::Shared},
    api::sql,
    call::{Call, disposition},
    changes,
    config::DAY,
    history,
    protocol::escaped,
    publish,
    render::{self, Engine, LoadScope, Output, RenderJob, Source, Subject},
    store::{
        executions::{Row, State, key},
        requirement_lists::{self, StoredList},
    },
};

/// A shared page may run its script, but in a sandbox with a unique origin.
const SHARED_POLICY: &str =
    "frame-ancestors 'none'; sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";

#[derive(Deserialize)]
struct RenderParams {
    language: Option<testprint_core::settings::Namespace>,
    tz: Option<Zone>,
    #[serde(default)]
    evidence: Evidence,
    #[serde(default)]
    engine: Engine,
    #[serde(default)]
    embed: bool,
}

/// What a URL refers to.
struct Target {
    subject: Subject,
    rows: Vec<Row>,
    requirements: Option<StoredList>,
    /// The name of the download, without its extension.
    name: String,
}

pub async fn execution(call: &Call) -> Outcome<Response> {
    let output = output(call);
    export(call, of_execution(&call.api, call.param("id"), output).await?, output).await
}

pub async fn run(call: &Call) -> Outcome<Response> {
    let output = output(call);
    export(call, of_run(&call.api, call.param("id"), output).await?, output).await
}

pub async fn release(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        previous: Option<String>,
        environment: Option<String>,
        #[serde(default)]
        appendix: bool,
    }
    let Params { previous, environment, appendix } = call.query()?;
    let [previous, environment] = [previous, environment].map(|label| Text::trimmed(&label?));
    let (previous, environment) = (previous.map(Into::into), environment.map(Into::into));
    let asked = ReleaseOptions { release: call.param("release").trim().into(), previous, environment, appendix };
    export(call, of_release(&call.api, asked).await?, output(call)).await
}

pub async fn management(call: &Call) -> Outcome<Response> {
    #[derive(Deserialize)]
    struct Params {
        from: Option<Day>,
        to: Option<Day>,
        #[serde(default)]
        appendix: bool,
        environment: Option<String>,
    }
    let Params { from, to, appendix, environment } = call.query()?;
    if environment.is_some() {
        return Err(Fault::invalid("a management report covers every environment").hint("it has a table of them"));
    }
    // Widen the period by a day each way to cover any time zone. The core filters exactly.
    let (first, last) = (
        from.and_then(render::utc_midnight).map(|time| time - DAY),
        to.and_then(render::utc_midnight).map(|time| time + 2 * DAY),
    );
    let period = "started_at >= coalesce(?1, -9e15) AND started_at < coalesce(?2, 9e15)";
    let rows = select(&call.api, sql!(period, first, last)).await?;
    let name = ["management".into()].into_iter().chain(from.into_iter().chain(to).map(|day| day.to_string()));
    let (name, subject) = (
        name.collect::<Vec<_>>().join("_"),
        Subject::Overview(overview::Subject::Management(ManagementOptions { from, to, appendix })),
    );
    export(call, Target { subject, rows, requirements: None, name }, output(call)).await
}

/// Serves a share link. The reader is anonymous, and sees no private tests.
pub async fn shared(call: &Call) -> Outcome<Response> {
    let shared = access::scope_of::<Shared>(&call.api, Kind::Share, call.param("secret")).await?.ok_or_else(|| {
        let message = "this link has expired, has been revoked or is wrong";
        Fault::new(StatusCode::NOT_FOUND, "not-found", message, "ask whoever sent it for a new one")
    })?;
    let is_pdf = output(call) == Output::File(Format::Pdf);
    let output = Output::File(if is_pdf { Format::Pdf } else { Format::Html });
    let RenderParams { language, tz, evidence, engine: _, embed: _ } = call.query()?;
    let (target, params) = (
        of_share(&call.api, &shared).await?,
        RenderParams { language, tz: tz.or(shared.tz), evidence, engine: Engine::Native, embed: false },
    );
    let name = file_name(&target, output);
    let pdf_address = format!("/share/{}/report.pdf{}", escaped(call.param("secret")), call.query_suffix());
    let job = RenderJob { pdf_address: Some(pdf_address.clone()), ..job(call, target, params, None)? };
    let response = match render::respond(&call.api, &job, output).await {
        // The reader has no other way in, so fall back to the PDF, which needs less memory.
        Err(fault) if fault.is_too_large() && !is_pdf => {
            return Ok(Redirect::to(&pdf_address).into_response());
        }
        outcome => outcome?,
    };
    let policy = (header::CONTENT_SECURITY_POLICY, SHARED_POLICY.into());
    Ok(([disposition(if is_pdf { "attachment" } else { "inline" }, &name), policy], response).into_response())
}

/// The title for a new share link. Fails with the error that opening the link would give.
pub async fn shared_title(api: &Api, shared: &Shared) -> Outcome<Text> {
    let Target { subject, rows, .. } = of_share(api, shared).await?;
    let title = match (subject, &rows[..]) {
        (Subject::Overview(overview::Subject::Release(asked)), _) => asked.release.to_string(),
        (Subject::Run(index), [row]) => {
            let (source, mut lease) = (Source::of(row, None), api.server.memory.lease());
            let report = source.load(api, LoadScope::Run(index), Zone::default(), &mut lease).await;
            let report = report.map_err(|fault| fault.hint("check the id; a private run cannot be shared"))?;
            report.execution().runs.iter().map(|run| run.title()).collect()
        }
        (_, rows) => rows.iter().map(|row| row.name.as_str()).collect(),
    };
    Ok(Text::new(&wording::excerpt(&title, 200)))
}

async fn export(call: &Call, target: Target, output: Output) -> Outcome<Response> {
    let name = file_name(&target, output);
    let baseline = baseline(call, &target, output).await?;
    let job = RenderJob { baseline, ..job(call, target, call.query()?, Some(call.caller()?))? };
    let response = render::respond(&call.api, &job, output).await?;
    Ok(match output {
        Output::File(_) => ([disposition("attachment", &name)], response).into_response(),
        Output::Record | Output::Page => response,
    })
}

/// An execution's export is compared only if the query asks for it, so that it stays the same whatever else is published.
async fn baseline(call: &Call, target: &Target, output: Output) -> Outcome<Option<Vec<Source>>> {
    #[derive(Deserialize)]
    struct Params {
        baseline: Option<String>,
    }
    let (Subject::Execution, [row], Output::File(_), Some(_)) =
        (&target.subject, &target.rows[..], output, call.query::<Params>()?.baseline)
    else {
        return Ok(None);
    };
    let earlier = changes::baselines(call, row, &call.api.settings().baseline, row.published_at.0).await?;
    let caller = call.caller()?;
    Ok(Some(history::within_limits(earlier, 1).iter().map(|row| Source::of(row, Some(caller))).collect()))
}

fn job(call: &Call, target: Target, params: RenderParams, caller: Option<&Caller>) -> Outcome<RenderJob> {
    let (api, Target { subject, rows, requirements, name }, RenderParams { language, tz, evidence, engine, embed }) =
        (&call.api, target, params);
    let options = ExportOptions {
        zone: tz.unwrap_or(api.config().zone),
        author: caller.map_or_else(Author::default, Caller::author),
        // Leave out links to this server for the reader of a share link, who could not sign in to follow them.
        base_url: caller.map(|_| call.base_url()).transpose()?,
        test: matches!(subject, Subject::Run(_)).then_some(name),
        evidence,
        embed,
        language,
        ..ExportOptions::at(api.config().export_time.unwrap_or_else(|| api.clock()))
    };
    let sources = rows.iter().map(|row| Source::of(row, caller)).collect();
    Ok(RenderJob { subject, sources, baseline: None, requirements, options, engine, pdf_address: None })
}

/// The output that the last segment of the path asks for.
fn output(call: &Call) -> Output {
    match call.head.uri.path().rsplit('/').next().unwrap_or_default() {
        "report.pdf" => Output::File(Format::Pdf),
        "report.html" => Output::File(Format::Html),
        "report.junit.xml" => Output::File(Format::Junit),
        "report.xlsx" => Output::File(Format::Xlsx),
        "report.csv" => Output::File(Format::Csv),
        "export.json" => Output::File(Format::Json),
        "page" => Output::Page,
        _ => Output::Record,
    }
}

fn file_name(target: &Target, output: Output) -> String {
    let extension = match output {
        Output::File(Format::Pdf) => "pdf",
        Output::File(Format::Html) => "html",
        Output::File(Format::Junit) => "junit.xml",
        Output::File(Format::Xlsx) => "xlsx",
        Output::File(Format::Csv) => "csv",
        _ => "json",
    };
    format!("{}.{extension}", target.name)
}

async fn of_share(api: &Api, shared: &Shared) -> Outcome<Target> {
    let output = Output::File(Format::Html);
    match (&shared.execution, &shared.run, shared.release.clone()) {
        (Some(id), None, None) => of_execution(api, id, output).await,
        (None, Some(id), None) => of_run(api, id, output).await,
        (None, None, Some(release)) => {
            let (previous, environment) = (shared.previous.clone(), shared.environment.clone());
            of_release(api, ReleaseOptions { release, previous, environment, appendix: shared.appendix }).await
        }
        _ => Err(Fault::invalid("give one of `execution`, `run` and `release`")),
    }
}

async fn of_execution(api: &Api, id: &str, output: Output) -> Outcome<Target> {
    let is_export = matches!(output, Output::File(_));
    let row = publish::find(api, id, !is_export).await?;
    if is_export {
        row.check_finished()?;
    }
    Ok(Target { subject: Subject::Execution, name: row.id.clone(), rows: vec![row], requirements: None })
}

async fn of_run(api: &Api, id: &str, output: Output) -> Outcome<Target> {
    let id = RunId::parse(id).ok_or_else(|| Fault::not_found("run"))?;
    let as_run = |fault: Fault| if fault.status == StatusCode::NOT_FOUND { Fault::not_found("run") } else { fault };
    let target = of_execution(api, &id.execution.to_string(), output).await.map_err(as_run)?;
    Ok(Target { subject: Subject::Run(id.index), name: id.to_string(), ..target })
}

/// Lists the stored releases and environments, lets the core choose those that the report needs, and selects their
/// executions.
async fn of_release(api: &Api, asked: ReleaseOptions) -> Outcome<Target> {
    #[derive(Deserialize)]
    struct Group {
        release: ReleaseLabel,
        environment: Option<Label>,
        start: i64,
        running: u8,
    }
    let groups = "SELECT release, environment, min(started_at) AS start,
                         status = 'running' AND NOT (state = 'open' AND coalesce(deadline <= ?1, 0)) AS running
                  FROM executions WHERE release_key IS NOT NULL GROUP BY release_key, environment_key, running";
    let seen = |Group { release, environment, start, running }| Seen {
        release,
        environment,
        started_at: Timestamp::from_clock(start),
        is_running: running != 0,
    };
    let seen: Vec<_> = api.rows(sql!(groups, api.now())).await?.into_iter().map(seen).collect();
    let previous = asked.choose_previous(&seen).map_err(|error| Fault { code: "not-found".into(), ..error.into() })?;
    let needed = seen.iter().filter(|group| asked.needs(group, previous.as_ref()));
    let keys: Vec<_> = needed.map(|group| (group.release.key(), key(&group.environment).unwrap_or_default())).collect();
    let requirements = requirement_lists::find(api, &asked.release).await?.map(StoredList::from);
    let is_needed =
        "(release_key, coalesce(environment_key, '')) IN (SELECT value ->> 0, value ->> 1 FROM json_each(?1))";
    let rows = select(api, sql!(is_needed, serde_json::json!(keys).to_string())).await?;
    let parts = ["release", &asked.release].into_iter().chain(asked.environment.as_deref());
    let name = wording::excerpt(&parts.collect::<Vec<_>>().join("_"), 120).replace(['/', '\\'], "_");
    Ok(Target { subject: Subject::Overview(overview::Subject::Release(asked)), rows, requirements, name })
}

/// The executions that meet a condition, with open ones brought up to date.
async fn select(api: &Api, condition: Statement) -> Outcome<Vec<Row>> {
    let most = api.config().max_executions;
    let text = format!("SELECT * FROM executions WHERE {} ORDER BY started_at, id LIMIT {}", condition.text, most + 1);
    let mut rows: Vec<Row> = api.rows(Statement { text, ..condition }).await?;
    if rows.len() > most {
        let message = format!("a report on this server covers up to {}", wording::plural(most as u64, "execution"));
        return Err(Fault::too_large(message, "ask for a shorter period, or for one environment"));
    }
    for row in rows.iter_mut().filter(|row| row.state == State::Open) {
        *row = publish::up_to_date(api, row.clone(), true).await?;
    }
    // Each execution costs one blob read, and so does a list of requirements. If too few calls are left, a retry has
    // more, because the updates above are stored.
    api.can_afford(0, rows.len() + 1).then_some(rows).ok_or_else(publish::out_of_calls)
}
