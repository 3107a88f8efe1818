//! `inarow solve --jobs`: the jobs of a long proof, as files in a folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::HumanDuration;

use crate::cli::progress::Spinner;
use crate::cli::shared::say;
use crate::control::{Budget, Control, Counter, StopSignal};
use crate::game::{Player, Position, Verdict};
use crate::proof::jobs::{self, Job, JobError, JobFault, JobPlan, JobState};
use crate::proof::{Means, Proof};
use crate::storage::Destination;

pub struct Folder<'a> {
    pub path: &'a Path,
    pub position: &'a Position,
    pub means: Means<'a>,
    /// For each job, if the user has set one.
    pub budget: Option<Budget>,
    pub stop: &'a StopSignal,
}

impl Folder<'_> {
    fn file(&self, job: impl std::fmt::Display) -> PathBuf {
        self.path.join(format!("{job}.job"))
    }

    fn open(&self, job: &Job) -> io::Result<Option<Box<dyn BufRead>>> {
        match File::open(self.file(job)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => Ok(Some(Box::new(BufReader::new(file?)))),
        }
    }

    /// Adds to a job's error its file, and what to do about it.
    pub fn advise(&self, error: anyhow::Error) -> anyhow::Error {
        let Some(JobError { job, fault }) = error.downcast_ref() else { return error };
        let file = self.file(job).display().to_string();
        match fault {
            JobFault::Name | JobFault::Move(_) => anyhow!("--only needs a name from --list: {fault}"),
            JobFault::Damaged(_) | JobFault::Refused(_) => {
                anyhow!("job {job} is damaged: {fault}; delete {file} to run it again")
            }
            JobFault::Foreign => anyhow!("cannot use {file}: {fault}: give each proof a folder of its own"),
            _ => anyhow!("cannot use {file}: {fault}"),
        }
    }

    pub fn list(&self) -> Result<()> {
        let JobPlan::Waiting(jobs) = jobs::survey(self.position, &|job| self.open(job))? else { return Ok(()) };
        jobs.iter().try_for_each(|job| say!("{job}"))
    }

    /// Runs a job unless that has been done. The folder must not be another proof's, even if this job's file is free.
    pub fn run_once(&self, name: &str, again: bool) -> Result<()> {
        let (job, state) = (Job::named(self.position, name)?, |job: &Job| job.state(&|job| self.open(job)));
        Player::BOTH.into_iter().try_for_each(|attacker| state(&Job::root(self.position, attacker)).map(drop))?;
        match state(&job)? {
            JobState::Proven { .. } if !again => eprintln!("{job}: proven already"),
            JobState::Split { .. } if !again => eprintln!("{job}: split already; --force runs it again"),
            state => drop(self.run(&job, !matches!(state, JobState::Waiting), &mut None)?),
        }
        Ok(())
    }

    /// An interrupted job leaves no file. It builds on the `last` job's proof, and takes its place.
    fn run(&self, job: &Job, may_replace: bool, last: &mut Option<Proof>) -> Result<JobState> {
        std::fs::create_dir_all(self.path).with_context(|| format!("cannot make {}", self.path.display()))?;
        let file = Destination::new(&self.file(job), may_replace, None::<&Path>)?.checked()?;
        let spinner = Spinner::new(job.to_string());
        let (budget, show) = (self.budget.unwrap_or(job.usual_budget()), |totals| spinner.show(totals));
        let means = Means { spill: Some(&|| file.scratch()), ..self.means };
        let proof = job.run(means, last.take(), &mut Counter::new(Control::new(self.stop), budget).watched_by(&show));
        drop(spinner);
        let found = proof.solution;
        if !found.has_bound() {
            super::check_disk(&proof, &file)?;
        }
        ensure!(
            found.has_bound() || !self.stop.is_raised(),
            "interrupted in job {job}: run the command again to go on"
        );
        file.write(|output| anyhow::Ok(job.write(&proof, self.means, output)?))?;
        *last = Some(proof);
        let state = job.state(&|job| self.open(job))?;
        let word = match state {
            JobState::Proven { attacker_wins, .. } => ["held", "won"][usize::from(attacker_wins)],
            _ => "split",
        };
        eprintln!("{job}: {word}, {} nodes, {:.3} s", found.nodes, found.elapsed.as_secs_f64());
        Ok(state)
    }

    /// Runs what jobs are left. Returns the result, and whether it rests on X being out of moves.
    pub fn complete(&self, certificate: Option<&Destination>) -> Result<(Verdict, bool)> {
        let files = &|job: &Job| self.open(job);
        let (start, mut done, mut last) = (Instant::now(), 0, None);
        let (verdict, settled) = jobs::complete(self.position, files, |job, waiting| {
            let state = self.run(job, false, &mut last)?;
            done += 1;
            let left = start.elapsed().mul_f64(waiting as f64 / f64::from(done));
            if left.as_secs() > 0 {
                eprintln!("jobs waiting: {waiting}, about {} at this pace", HumanDuration(left));
            }
            anyhow::Ok(state)
        })?;
        // The checker needs the memory.
        drop(last);
        // The result rests on files, so it is given only once they are checked, even if no certificate is wanted.
        let join =
            |output: &mut dyn Write| jobs::join::<anyhow::Error>(self.position, verdict, &settled, files, output);
        let (steps, rests_on_no_pass) = certificate.map_or_else(|| join(&mut io::sink()), |file| file.write(join))?;
        certificate.inspect(|file| super::announce(file, steps));
        Ok((verdict, rests_on_no_pass))
    }
}
