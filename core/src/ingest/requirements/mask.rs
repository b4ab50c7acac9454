//! Masks the secrets in a list as in results, each requirement as one test. Ids are left as they are.

use std::mem::take;

use crate::{
    base::Serial,
    ingest::mask::Masker,
    model::{Execution, Requirement, Run},
};

pub fn mask(requirements: &mut [Requirement], masker: &mut Masker) {
    let as_run = |requirement: &mut Requirement| Run {
        name: take(&mut requirement.title),
        class_name: requirement.risk.take(),
        stdout: requirement.text.take(),
        stderr: requirement.link.take(),
        ..Run::default()
    };
    let mut execution = Execution { runs: requirements.iter_mut().map(as_run).collect(), ..Execution::default() };
    masker.mask_execution(&mut execution, Vec::new(), &Serial);
    for (requirement, run) in requirements.iter_mut().zip(execution.runs) {
        (requirement.title, requirement.risk) = (run.name, run.class_name);
        (requirement.text, requirement.link) = (run.stdout, run.stderr);
    }
}
