//! Sharing work out among threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Builder;

/// Rust's usual size. It is set here so that the environment cannot change what a thread costs.
pub(super) const STACK_BYTES: usize = 2 << 20;

/// A panic on another thread is passed on when the threads are joined, and not here.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on up to `workers` threads, this one among them, and gathers what each returns.
///
/// The workers must share their tasks out, as [`Tasks`] does: where the system has no thread to
/// give, fewer of them run.
pub(crate) fn on_threads<T: Send>(workers: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..workers).map_while(spawn).collect();
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// The numbers below a count, each handed once to whichever thread asks next.
pub(crate) struct Tasks {
    count: usize,
    next: AtomicUsize,
    cancelled: AtomicBool,
}

impl Tasks {
    pub fn new(count: usize) -> Self {
        Self { count, next: AtomicUsize::new(0), cancelled: AtomicBool::new(false) }
    }

    pub fn take(&self) -> Option<usize> {
        let task = self.next.fetch_add(1, Ordering::Relaxed);
        (task < self.count && !self.cancelled.load(Ordering::Relaxed)).then_some(task)
    }

    /// Hands out no more, after one thread has failed.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
