//! The groups of options that several commands share. The comments on their fields are the `--help`.

mod baseline;
mod chromium;
mod labels;
mod outputs;
mod reading;
mod requirements;
mod test_command;
mod values;

pub use self::{
    baseline::{BaselineArgs, Gate, GateArgs},
    chromium::ChromiumArgs,
    labels::LabelArgs,
    outputs::{Engine, OutputArgs, PathStyle},
    reading::ReadingArgs,
    requirements::RequirementArgs,
    test_command::TestCommandArgs,
    values::{duration, label},
};
