//! The threads and the instruction set that heavy work runs on.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use fearless_simd::Level;

use crate::{Result, invalid, limits, not_one_of};

/// An instruction set that this machine has.
#[derive(Debug, Clone, Copy)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every one that the renderer can use here, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let named = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let named = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
        named.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The available one called `name`.
    pub fn from_name(name: &str) -> Result<Self> {
        let sets = Self::available();
        let names: Vec<_> = sets.iter().map(|set| set.name).collect();
        sets.into_iter().find(|set| set.name == name).ok_or_else(|| invalid!("{}", not_one_of(name, &names)))
    }

    /// Such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// Threads that share out jobs. Clones use the same threads. By default there is only the caller's.
#[derive(Debug, Clone)]
pub struct Workers {
    pub(crate) level: Level,
    helpers: Option<Arc<rayon::ThreadPool>>,
}

impl Default for Workers {
    fn default() -> Self {
        Self { level: Level::new(), helpers: None }
    }
}

impl Workers {
    /// So many threads, the caller's among them.
    pub fn new(threads: usize, instructions: InstructionSet) -> Result<Self> {
        limits::within("the number of threads", threads, 1..=256)?;
        let pool = || {
            rayon::ThreadPoolBuilder::new().num_threads(threads - 1).thread_name(|_| "worker".into()).build()
        };
        let helpers = (threads > 1).then(pool).transpose();
        let helpers =
            helpers.map_err(|error| invalid!("cannot start {threads} threads: {error}; ask for fewer"))?;
        Ok(Self { level: instructions.level, helpers: helpers.map(Arc::new) })
    }

    pub(crate) fn threads(&self) -> usize {
        self.helpers.as_ref().map_or(1, |helpers| helpers.current_num_threads() + 1)
    }

    /// Does every job, each with its thread's item of `scratch`, which grows to fit.
    pub(crate) fn each<J, T: Send + Default>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + DoubleEndedIterator + Send,
        scratch: &mut Vec<T>,
        work: impl Fn(J, &mut T) + Sync,
    ) {
        let count = jobs.len();
        scratch.resize_with(scratch.len().max(self.threads().min(count)), T::default);
        let Some((own, others)) = scratch.split_first_mut() else { return };
        let Some(helpers) = self.helpers.as_ref().filter(|_| count > 1) else {
            return jobs.for_each(|job| work(job, own));
        };
        let (queue, done) = (Mutex::new(jobs), AtomicUsize::new(0));
        // The caller starts at one end and its helpers at the other, so each mostly finds last frame's data in its cache.
        let drain = |scratch: &mut T, from_front: bool| {
            let take = || {
                queue
                    .lock()
                    .map_or(None, |mut queue| if from_front { queue.next() } else { queue.next_back() })
            };
            while let Some(job) = take() {
                work(job, scratch);
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        helpers.in_place_scope(|scope| {
            for scratch in others.iter_mut().take(count - 1) {
                scope.spawn(|_| drain(scratch, false));
            }
            drain(own, true);
            // The last jobs end sooner than a sleeping thread would wake, so wait for them awake, briefly.
            for _ in (0..500).take_while(|_| done.load(Ordering::Relaxed) < count) {
                std::thread::yield_now();
            }
        });
    }
}
