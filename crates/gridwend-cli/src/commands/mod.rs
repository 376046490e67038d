//! A file for each subcommand: its arguments, and what it prints.

mod batch;
mod compare;
mod completions;
mod distances;
mod flow;
mod generate;
mod paths;
mod prepare;
mod serve;
mod solve;

pub use batch::Batch;
pub use compare::Compare;
pub use completions::Completions;
pub use distances::Distances;
pub use flow::Flow;
pub use generate::Generate;
pub use paths::Paths;
pub use prepare::Prepare;
pub use serve::Serve;
pub use solve::Solve;
