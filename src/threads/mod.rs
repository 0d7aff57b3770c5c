//! How a caller asks for threads, and how work is shared among them.
//!
//! The library starts no thread unless it is given [`Threads::Pool`]. No result depends on the
//! number of threads. [`Batches`] is for those who write a parallel step of their own.

#[cfg(feature = "parallel")]
mod pool;
mod spares;

use std::convert::Infallible;
use std::iter;
use std::ops::Range;

pub(crate) use spares::Spares;

/// Which threads a step may use. Without the Cargo feature `parallel`, all work is done on the
/// calling thread.
#[doc(alias = "enableMultithreading", alias = "disableMultithreading")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threads {
    /// Only the calling thread.
    #[default]
    One,
    /// Also those of rayon's current pool, if there is enough work to pay for them. That is the
    /// global pool, unless the call is made inside `ThreadPool::install`.
    Pool,
    /// Like `Pool`, but even the smallest input is split as finely as possible. It is slow, and
    /// meant for tests.
    Always,
}

impl Threads {
    /// Whether the library is built with threads. It guards the calls of the large parallel steps,
    /// so that no code is generated for them without it.
    pub(crate) const ARE_BUILT_IN: bool = cfg!(feature = "parallel");

    /// The threads to use for `work`, where less than `minimum` does not pay for them. It is
    /// [`One`](Self::One) also if the pool has only one thread. Small work does not start the pool.
    pub fn for_work(self, work: usize, minimum: usize) -> Self {
        if self == Self::Pool && (work < minimum || self.count() == 1) { Self::One } else { self }
    }

    /// Whether work is to be split. Without the feature `parallel`, it never is.
    pub fn is_parallel(self) -> bool {
        Self::ARE_BUILT_IN && self != Self::One
    }

    /// The number of threads, with the calling one. It starts the pool, unless `self` is `One`.
    pub fn count(self) -> usize {
        #[cfg(feature = "parallel")]
        if self.is_parallel() {
            return rayon::current_num_threads();
        }
        1
    }

    /// Groups consecutive items, which have these `weights`, into batches of at most
    /// `batch_weight`. A heavier item is a batch by itself.
    pub fn split(self, weights: impl IntoIterator<Item = usize>, batch_weight: usize) -> Batches {
        let mut bounds = vec![Bound::default()];
        let (mut start, mut end) = (Bound::default(), Bound::default());
        for weight in weights {
            let is_full = end.weight - start.weight + weight > batch_weight;
            if end.item > start.item && (is_full || self == Self::Always) {
                bounds.push(end);
                start = end;
            }
            end = Bound { item: end.item + 1, weight: end.weight + weight };
        }
        if end.item > start.item {
            bounds.push(end);
        }
        Batches { threads: self, bounds, weight_per_thread: usize::MAX }
    }

    /// Groups `count` items of unknown weight into batches, enough of them to balance the threads.
    pub fn split_evenly(self, count: usize) -> Batches {
        const BATCHES_PER_THREAD: usize = 64;
        self.split(iter::repeat_n(1, count), count.div_ceil(BATCHES_PER_THREAD * self.count()))
    }

    /// The result of `work` for each number below `count`, in order.
    pub(crate) fn map<T: Send>(self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut results = Vec::with_capacity(count);
        let Ok(_) = self.split_evenly(count).run(
            || (),
            |(), numbers| Vec::from_iter(numbers.map(&work)),
            |batch| {
                results.extend(batch);
                Ok::<(), Infallible>(())
            },
        );
        results
    }
}

/// Consecutive ranges of items, to be processed on several threads and taken in order.
///
/// ```
/// use ixir::threads::Threads;
///
/// let words = ["index", "based", "intermediate", "representation"];
/// let batches = Threads::Pool.split(words.map(str::len), 12);
/// let mut text = String::new();
/// let done = batches.run(
///     || (),
///     |_, items| words[items].concat().to_uppercase(),
///     |piece| std::fmt::Write::write_str(&mut text, &piece),
/// );
/// assert!(done.is_ok());
/// assert_eq!(text, "INDEXBASEDINTERMEDIATEREPRESENTATION");
/// ```
#[doc(alias = "parallelForEach", alias = "failableParallelForEach")]
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "parallel"), expect(dead_code))]
pub struct Batches {
    threads: Threads,
    /// The start of each batch, and the end of the last.
    bounds: Vec<Bound>,
    weight_per_thread: usize,
}

/// The number and the total weight of the items before a point.
#[derive(Clone, Copy, Debug, Default)]
struct Bound {
    item: usize,
    weight: usize,
}

impl Batches {
    /// The items of each batch.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.bounds.windows(2).map(|pair| pair[0].item..pair[1].item)
    }

    /// Bounds the memory of the results that wait for [`run`](Self::run) to take them. For each
    /// thread, the batches that are started and not yet taken may weigh `weight`, or as much as the
    /// heaviest batch if that is more. There is no bound by default.
    pub fn in_flight(self, weight: usize) -> Self {
        let weights = self.bounds.windows(2).map(|pair| pair[1].weight - pair[0].weight);
        Self { weight_per_thread: weights.fold(weight, usize::max), ..self }
    }

    /// Calls `work` with the items of each batch, on any thread, and `take` with each result, in
    /// order and on the calling thread. A worker keeps a state from `new_state` between its batches,
    /// which it gets in rising order. Returns the states, in no particular order.
    ///
    /// # Errors
    /// The first error of `take`, after which no more batches are started.
    ///
    /// # Panics
    /// A panic of `work` is resumed on the calling thread when it is that batch's turn to be taken.
    pub fn run<S: Send, R: Send, E>(
        &self,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<usize>) -> R + Sync,
        mut take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<Vec<S>, E> {
        #[cfg(feature = "parallel")]
        if self.ranges().len() > 1 && self.threads.count() > 1 {
            return pool::run(self, &new_state, &work, &mut take);
        }
        let mut state = new_state();
        self.ranges().try_for_each(|items| take(work(&mut state, items)))?;
        Ok(vec![state])
    }
}
