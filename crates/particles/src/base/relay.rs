//! Builds pieces across threads whose sizes are not known before, and joins them in order.
//!
//! A thread builds one small piece at a time on a *bench*, and it is copied from there while it is
//! still in the cache. So memory is written once, as by one thread, and a slow core takes fewer pieces.

use std::mem;
use std::sync::{Mutex, PoisonError};

use super::parallel;

/// More threads than this would only wait for memory.
const MOST_THREADS: usize = 16;

/// With a second, a thread can go on while an earlier piece is still being built. More would leave the cache.
const BENCHES_FOR_A_THREAD: usize = 2;

/// A thread without a bench tries this often, and then leaves the rest to the others. The piece that
/// it waits for may have panicked, or be further down its own stack.
const PATIENCE: u32 = 20_000;

/// What is done with each piece.
pub(crate) struct Stages<Build, Admit, Deliver> {
    /// Builds a piece on a bench, which still holds an earlier one.
    pub build: Build,
    /// Finds its place. It is called for one piece at a time, in order, until it gives `None`.
    pub admit: Admit,
    /// Takes it to that place, on any thread.
    pub deliver: Deliver,
}

/// Says how many of `pieces` were admitted. `benches` are kept by the caller, so that nothing allocates twice.
pub(crate) fn relay<Piece, Bench, Place>(
    pieces: impl Iterator<Item = Piece> + Send,
    benches: &mut Vec<Bench>,
    stages: Stages<
        impl Fn(Piece, &mut Bench) + Sync,
        impl FnMut(&mut Bench) -> Option<Place> + Send,
        impl Fn(Place, &mut Bench) + Sync,
    >,
) -> usize
where
    Bench: Default + Send,
{
    let threads = parallel::thread_count().min(MOST_THREADS);
    benches.resize_with(threads * BENCHES_FOR_A_THREAD, Bench::default);
    let board = Mutex::new(Board::new(pieces, benches));
    // A panic reaches the caller through the join, so what it leaves behind is never used.
    let board = || board.lock().unwrap_or_else(PoisonError::into_inner);
    let admit = Mutex::new(stages.admit);
    let (build, deliver) = (stages.build, stages.deliver);

    parallel::on_threads(threads, &|| {
        let mut waits = 0;
        while waits < PATIENCE {
            let task = board().next_task();
            waits = if matches!(task, Task::Wait) { waits + 1 } else { 0 };
            match task {
                Task::Build(number, piece, bench) => {
                    build(piece, bench);
                    *board().state(number) = BenchState::Built(bench);
                }
                Task::HandIn(number, bench) => {
                    let place = admit.lock().unwrap_or_else(PoisonError::into_inner)(bench);
                    let Some(place) = place else {
                        board().is_refused = true;
                        break;
                    };
                    board().admitted += 1;
                    deliver(place, bench);
                    *board().state(number) = BenchState::Free(bench);
                }
                Task::Wait => std::thread::yield_now(),
                Task::Leave => break,
            }
        }
    });
    board().admitted
}

/// How far the work has come. The pieces go round the benches.
struct Board<'a, Pieces, Bench> {
    pieces: Pieces,
    states: [BenchState<'a, Bench>; MOST_THREADS * BENCHES_FOR_A_THREAD],
    bench_count: usize,
    begun: usize,
    admitted: usize,
    is_refused: bool,
}

enum BenchState<'a, Bench> {
    Free(&'a mut Bench),
    Built(&'a mut Bench),
    InUse,
}

/// With the piece's number.
enum Task<'a, Piece, Bench> {
    Build(usize, Piece, &'a mut Bench),
    HandIn(usize, &'a mut Bench),
    Wait,
    /// Whoever is still building will hand in the rest.
    Leave,
}

impl<'a, Pieces: Iterator, Bench> Board<'a, Pieces, Bench> {
    fn new(pieces: Pieces, benches: &'a mut [Bench]) -> Self {
        let bench_count = benches.len();
        let mut benches = benches.iter_mut();
        let states =
            std::array::from_fn(|_| benches.next().map_or(BenchState::InUse, BenchState::Free));
        Self { pieces, states, bench_count, begun: 0, admitted: 0, is_refused: false }
    }

    fn state(&mut self, number: usize) -> &mut BenchState<'a, Bench> {
        &mut self.states[number % self.bench_count]
    }

    fn next_task(&mut self) -> Task<'a, Pieces::Item, Bench> {
        if self.is_refused {
            return Task::Leave;
        }
        let Self { admitted, begun, .. } = *self;
        match mem::replace(self.state(admitted), BenchState::InUse) {
            BenchState::Built(bench) => return Task::HandIn(admitted, bench),
            other => *self.state(admitted) = other,
        }
        match mem::replace(self.state(begun), BenchState::InUse) {
            BenchState::Free(bench) => {
                let Some(piece) = self.pieces.next() else {
                    *self.state(begun) = BenchState::Free(bench);
                    return Task::Leave;
                };
                self.begun += 1;
                Task::Build(begun, piece, bench)
            }
            other => {
                *self.state(begun) = other;
                Task::Wait
            }
        }
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::time::Duration;

    use super::*;

    /// Piece n is n copies of n. Gives how many were admitted to a list of `room` places, and that list.
    fn joined(
        threads: usize,
        room: usize,
        meanwhile: impl Fn(usize) + Sync,
    ) -> (usize, Vec<usize>) {
        let mut list = vec![0; room];
        let mut rest = &mut list[..];
        let stages = Stages {
            build: |piece: usize, bench: &mut Vec<usize>| {
                meanwhile(piece);
                *bench = vec![piece; piece];
            },
            admit: |bench: &mut Vec<usize>| rest.split_off_mut(..bench.len()),
            deliver: |place: &mut [usize], bench: &mut Vec<usize>| place.copy_from_slice(bench),
        };
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        (pool.install(|| relay(0..100, &mut Vec::new(), stages)), list)
    }

    fn in_turn(pieces: usize) -> Vec<usize> {
        (0..pieces).flat_map(|piece| vec![piece; piece]).collect()
    }

    #[test]
    fn pieces_are_joined_in_order_even_if_one_outlasts_the_others_patience() {
        let stall = |piece| {
            if piece == 7 {
                std::thread::sleep(Duration::from_millis(300));
            }
        };
        for threads in [1, 2, 5, 20] {
            assert_eq!(joined(threads, 4950, |_| {}), (100, in_turn(100)));
            assert_eq!(joined(threads, 4950, stall), (100, in_turn(100)));
        }
    }

    #[test]
    fn it_ends_at_the_first_piece_that_is_refused() {
        assert_eq!(joined(4, 1225, |_| {}), (50, in_turn(50)));
    }

    #[test]
    fn a_panic_in_one_piece_reaches_the_caller() {
        let fails = || joined(3, 4950, |piece| assert_ne!(piece, 20));
        assert!(catch_unwind(AssertUnwindSafe(fails)).is_err());
    }
}
