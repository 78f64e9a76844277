//! Shares a bake's work among the cores.

use std::num::NonZero;
use std::sync::Mutex;

/// Does jobs on every core while there is time, and at least one. Only this thread can `finish` their results, so
/// it does that first. Says whether nothing is left of either.
pub fn share_out<J: Send, R: Send>(
    jobs: &mut Vec<J>,
    results: &mut Vec<R>,
    has_time: impl Fn() -> bool + Sync,
    work: impl Fn(J) -> R + Sync,
    mut finish: impl FnMut(R),
) -> bool {
    // A page's main thread may not wait for another.
    let cores =
        if cfg!(target_family = "wasm") { 1 } else { std::thread::available_parallelism().map_or(1, NonZero::get) };
    let helpers = cores.min(jobs.len()).saturating_sub(1);
    let lists = Mutex::new((jobs, results));
    let lock = || lists.lock().expect("no job holds the lock");
    let do_a_job = || {
        let job = lock().0.pop();
        job.map(&work).map(|result| lock().1.push(result)).is_some()
    };
    let mut finish_one = || {
        let result = lock().1.pop();
        result.map(&mut finish).is_some()
    };
    std::thread::scope(|scope| {
        (0..helpers).for_each(|_| _ = scope.spawn(|| while do_a_job() && has_time() {}));
        while (finish_one() || do_a_job()) && has_time() {}
    });
    let (jobs, results) = &*lock();
    jobs.is_empty() && results.is_empty()
}
