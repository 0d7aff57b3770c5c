//! The batches that all parallel steps are built on.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};
use std::thread;

use ixir::threads::{Batches, Threads};

use crate::fuzz::pools::POOLS;

fn single_items(count: usize) -> Batches {
    Threads::Pool.split(vec![1; count], 1)
}

#[test]
fn a_heavy_item_is_a_batch_by_itself() {
    let ranges = |threads: Threads| Vec::from_iter(threads.split([1, 2, 90, 0, 3, 1], 3).ranges());
    assert_eq!(ranges(Threads::Pool), [0..2, 2..3, 3..5, 5..6]);
    assert_eq!(ranges(Threads::Always).len(), 6);
    assert_eq!(Threads::Pool.split([], 3).ranges().len(), 0);
}

#[test]
fn small_work_and_a_pool_of_one_stay_on_the_calling_thread() {
    let choices = || [9, 10].map(|work| Threads::Pool.for_work(work, 10));
    assert_eq!(POOLS[0].install(choices), [Threads::One; 2]);
    assert_eq!(POOLS[1].install(choices), [Threads::One, Threads::Pool]);
    assert_eq!(Threads::Always.for_work(0, 10), Threads::Always);
}

#[test]
fn every_thread_of_the_pool_takes_part() {
    let all_arrived = Barrier::new(7);
    let run = || single_items(7).run(|| (), |(), _| _ = all_arrived.wait(), Ok::<(), Infallible>);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    assert_eq!(pool.install(run).unwrap().len(), 7);
}

#[test]
fn results_are_taken_in_order_on_the_calling_thread_and_few_wait() {
    for pool in &*POOLS {
        let (started, mut taken) = (AtomicUsize::new(0), 0);
        let states = pool.install(|| {
            let caller = thread::current().id();
            let work = |seen: &mut Vec<usize>, items: std::ops::Range<usize>| {
                started.fetch_add(1, SeqCst);
                seen.push(items.start);
                items.start
            };
            single_items(2000).in_flight(3).run(Vec::new, work, |item| {
                assert_eq!((item, thread::current().id()), (taken, caller));
                taken += 1;
                assert!(started.load(SeqCst) <= taken + 3 * pool.current_num_threads());
                Ok::<(), Infallible>(())
            })
        });
        assert_eq!(taken, 2000);
        assert!(states.unwrap().iter().all(|seen| seen.is_sorted()));
    }
}

#[test]
fn the_first_error_or_panic_in_order_reaches_the_caller() {
    for pool in &*POOLS {
        let run = |failing: usize, panicking: usize| {
            let work = |(): &mut (), items: std::ops::Range<usize>| {
                if items.start >= panicking {
                    panic::resume_unwind(Box::new(items.start));
                }
                items.start
            };
            let take = |item| if item >= failing { Err(item) } else { Ok(()) };
            let run = || pool.install(|| single_items(100).run(|| (), work, take));
            panic::catch_unwind(AssertUnwindSafe(run))
        };
        assert_eq!(run(40, 41).unwrap(), Err(40));
        assert_eq!(run(41, 40).unwrap_err().downcast_ref(), Some(&40_usize));
    }
}

#[test]
fn a_batch_may_run_batches_itself() {
    for pool in &*POOLS {
        let total = Mutex::new(0);
        let run = |work: &(dyn Fn() + Sync)| {
            let batches = single_items(30).in_flight(1);
            batches.run(|| (), |(), _| work(), Ok::<(), Infallible>).unwrap();
        };
        pool.install(|| run(&|| run(&|| *total.lock().unwrap() += 1)));
        assert_eq!(total.into_inner().unwrap(), 900);
    }
}
