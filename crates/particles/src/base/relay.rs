//! Builds pieces across threads whose sizes are not known before, and joins them in order.
//!
//! A thread builds one piece at a time on a *bench*, and takes it to its place while it is still in
//! a cache. So main memory is written once, as by one thread, and a slow core takes fewer pieces.
//! A thread builds only on benches of its own, since memory is slow to come out of another core's cache.

use std::iter::Peekable;
use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::parallel;

/// More threads than this would only wait for memory.
const MOST_THREADS: usize = 16;

/// With a second, a thread can go on while an earlier piece is still being built. More would only take up cache.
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
    Piece: Send,
    Bench: Default + Send,
{
    let threads = parallel::thread_count().min(MOST_THREADS);
    benches.resize_with(threads * BENCHES_FOR_A_THREAD, Bench::default);
    let board = Mutex::new(Board::new(pieces, benches));
    // A panic reaches the caller through the join, so what it leaves behind is never used.
    let board = || board.lock().unwrap_or_else(PoisonError::into_inner);
    let admit = Mutex::new(stages.admit);
    let (build, deliver) = (stages.build, stages.deliver);

    parallel::on_threads(0..threads, &|thread| {
        let mut waits = 0;
        while waits < PATIENCE {
            let task = board().next_task(thread);
            waits = if matches!(task, Task::Wait) { waits + 1 } else { 0 };
            match task {
                Task::Build { number, piece, seat, bench } => {
                    build(piece, bench);
                    board().states[seat] = BenchState::Built(number, bench);
                }
                Task::HandIn { seat, bench } => {
                    let place = admit.lock().unwrap_or_else(PoisonError::into_inner)(bench);
                    let Some(place) = place else {
                        board().is_refused = true;
                        break;
                    };
                    board().admitted += 1;
                    deliver(place, bench);
                    board().states[seat] = BenchState::Free(bench);
                }
                Task::Wait => std::thread::yield_now(),
                Task::Leave => break,
            }
        }
    });
    board().admitted
}

/// How far the work has come.
struct Board<'a, Pieces: Iterator, Bench> {
    pieces: Peekable<Pieces>,
    /// The first thread's benches, then the second's, and so on.
    states: [BenchState<'a, Bench>; MOST_THREADS * BENCHES_FOR_A_THREAD],
    begun: usize,
    admitted: usize,
    is_refused: bool,
}

enum BenchState<'a, Bench> {
    Free(&'a mut Bench),
    /// With the piece's number.
    Built(usize, &'a mut Bench),
    InUse,
}

/// A `seat` is the place of a bench's state on the board.
enum Task<'a, Piece, Bench> {
    Build {
        number: usize,
        piece: Piece,
        seat: usize,
        bench: &'a mut Bench,
    },
    HandIn {
        seat: usize,
        bench: &'a mut Bench,
    },
    Wait,
    /// Whoever is still building will hand in the rest.
    Leave,
}

impl<'a, Pieces: Iterator, Bench> Board<'a, Pieces, Bench> {
    fn new(pieces: Pieces, benches: &'a mut [Bench]) -> Self {
        let mut benches = benches.iter_mut();
        let states =
            std::array::from_fn(|_| benches.next().map_or(BenchState::InUse, BenchState::Free));
        Self { pieces: pieces.peekable(), states, begun: 0, admitted: 0, is_refused: false }
    }

    fn next_task(&mut self, thread: usize) -> Task<'a, Pieces::Item, Bench> {
        if self.is_refused {
            return Task::Leave;
        }
        let own = thread * BENCHES_FOR_A_THREAD..(thread + 1) * BENCHES_FOR_A_THREAD;
        self.hand_in(own.clone())
            .or_else(|| self.build(own))
            // Its owner may be busy, or have left.
            .or_else(|| self.hand_in(0..self.states.len()))
            .unwrap_or_else(|| if self.pieces.peek().is_some() { Task::Wait } else { Task::Leave })
    }

    /// The piece that is due, if it lies ready at one of these `seats`.
    fn hand_in(&mut self, mut seats: Range<usize>) -> Option<Task<'a, Pieces::Item, Bench>> {
        let due = self.admitted;
        let seat = seats.find(
            |&seat| matches!(self.states[seat], BenchState::Built(number, _) if number == due),
        )?;
        Some(Task::HandIn { seat, bench: self.states[seat].take()? })
    }

    /// The next piece, if one of these `seats` is free.
    fn build(&mut self, mut seats: Range<usize>) -> Option<Task<'a, Pieces::Item, Bench>> {
        let seat = seats.find(|&seat| matches!(self.states[seat], BenchState::Free(_)))?;
        let (number, piece) = (self.begun, self.pieces.next()?);
        self.begun += 1;
        Some(Task::Build { number, piece, seat, bench: self.states[seat].take()? })
    }
}

impl<'a, Bench> BenchState<'a, Bench> {
    fn take(&mut self) -> Option<&'a mut Bench> {
        match mem::replace(self, Self::InUse) {
            Self::Free(bench) | Self::Built(_, bench) => Some(bench),
            Self::InUse => None,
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
    fn a_thread_hands_in_anothers_piece_only_when_its_own_benches_are_taken() {
        let mut benches = [(); 2 * BENCHES_FOR_A_THREAD];
        let mut board = Board::new(0..100, &mut benches);
        let mut build_on = |thread| {
            let Task::Build { number, seat, bench, .. } = board.next_task(thread) else {
                panic!("thread {thread} has a free bench");
            };
            board.states[seat] = BenchState::Built(number, bench);
            seat
        };
        assert_eq!([0, 1, 1].map(&mut build_on), [0, 2, 3]);
        assert!(matches!(board.next_task(1), Task::HandIn { seat: 0, .. }));
        assert!(matches!(board.next_task(1), Task::Wait));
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
