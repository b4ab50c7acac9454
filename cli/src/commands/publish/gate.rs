//! What `publish` does once the server has the results: it prints the changes, writes the comment and gates.

use testprint_core::{
    Result, Settings, Sink,
    model::{ExecutionStatus, Text},
};
use testprint_edge::protocol::{GateAnswer, GateRules, Published};

use super::client::{Client, escaped};
use crate::{
    args::{Gate, GateArgs},
    machine,
    output::Outputs,
    progress::Progress,
    summary,
};

/// Returns the exit status.
pub fn run(
    args: &GateArgs,
    client: &Client,
    published: &Published,
    settings: &Settings,
    comment: &Outputs,
) -> Result<u8> {
    let is_needed = args.gate == Some(Gate::New) || args.comment.is_some();
    if published.status == ExecutionStatus::Running {
        if args.gate.is_some() || is_needed {
            summary::warning(
                "The execution has not finished, so it passes no gate and has no comment. Give --gate and --comment with --finish.",
            );
        }
        return Ok(if args.gate.is_some() { published.status.gate() } else { 0 });
    }
    // The server's language applies unless the settings here name one.
    let language = Some(settings.report.language.as_str()).filter(|tag| *tag != "en").unwrap_or_default();
    let path =
        format!("executions/{}/gate?tz={}&language={language}", published.id, escaped(machine::local_zone().0.name()));
    let answer = match client.post::<GateAnswer>(&path, &GateRules::of(settings)) {
        Ok(answer) => answer,
        Err(failed) if is_needed => return Err(failed.into()),
        Err(failed) => {
            summary::warning(&format!("The results were not compared with the main branch: {}.", failed.error.cause));
            return Ok(args.gate.map_or(0, |_| published.status.gate()));
        }
    };
    let text = Text::new(&answer.comment);
    comment.write(&Progress::start("Writing the comment"), |_, sink: &mut dyn Sink| {
        sink.write(text.as_bytes()).map(|()| Vec::new())
    })?;
    let mut text = String::new();
    summary::changes(&mut text, &answer.comparison);
    summary::print(text, comment);
    Ok(match args.gate {
        None => 0,
        Some(Gate::All) => published.status.gate(),
        Some(Gate::New) => answer.comparison.gate,
    })
}
