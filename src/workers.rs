//! The one pool of workers, for work that comes in independent pieces: games, and the searches of a book.

use std::sync::Mutex;

use anyhow::Result;

/// Does each of `tasks` on one of the threads, and hands the results to `take` as they come, until that fails.
/// Each thread keeps what `prepare` gives it from one task to the next. A task may have any number of results.
pub fn run<Task, Kept, Done: Send>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    prepare: impl Fn() -> Kept + Sync,
    work: impl Fn(&mut Kept, Task, &mut dyn FnMut(Done)) + Sync,
    take: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(crate::control::STACK_BYTES).build()?;
    let (tasks, (sender, results)) = (&Mutex::new(Some(tasks)), crossbeam_channel::bounded(threads));
    let (prepare, work) = (&prepare, &work);
    pool.in_place_scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(move |_| {
                let (mut kept, next) = (prepare(), || tasks.lock().ok()?.as_mut()?.next());
                std::iter::from_fn(next).for_each(|task| work(&mut kept, task, &mut |done| drop(sender.send(done))));
            });
        }
        let taken = results.into_iter().try_for_each(take);
        tasks.lock().into_iter().for_each(|mut tasks| *tasks = None);
        taken
    })
}
