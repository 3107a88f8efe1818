//! A long proof as a tree of jobs, each with one file. The caller keeps the files, and may run jobs side by side.

mod job;
mod plan;

pub use job::{Job, JobError, JobFault, JobState};
pub use plan::{JobPlan, complete, join, survey};
