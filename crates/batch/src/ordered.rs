//! A channel that does work on many threads and delivers the results in the order sent.
//!
//! ```
//! use std::num::NonZero;
//! use std::time::Duration;
//!
//! let (mut sender, mut receiver) = peshkar_batch::ordered::channel(NonZero::new(4), |n: u64| n * n);
//! std::thread::spawn(move || (1..=1000).all(|n| sender.send(n, 8)));
//! let squares: Vec<_> = std::iter::from_fn(|| receiver.receive(Duration::MAX).ok()).collect();
//! assert_eq!(squares, (1..=1000).map(|n| n * n).collect::<Vec<_>>());
//! ```

use std::collections::VecDeque;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How far each thread may run ahead of one slow item. These two are what bound memory.
const ITEMS_PER_THREAD: usize = 64;
const BYTES_PER_THREAD: usize = 8 << 20;

/// As large as a main thread's, since parsers recurse.
const STACK_BYTES: usize = 8 << 20;

/// Makes a channel that applies `work` on `threads` threads, or on all cores.
pub fn channel<I, O>(
    threads: Option<NonZero<usize>>,
    work: impl Fn(I) -> O + Send + Sync + 'static,
) -> (Sender<I, O>, Receiver<I, O>) {
    let shared = Arc::new(Shared {
        threads: threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get),
        work: Box::new(work),
        state: Mutex::new(State {
            waiting: VecDeque::new(),
            window: VecDeque::new(),
            delivered: 0,
            bytes: 0,
            sender_alive: true,
            receiver_alive: true,
        }),
        has_work: Condvar::new(),
        has_result: Condvar::new(),
        has_room: Condvar::new(),
    });
    (Sender { shared: shared.clone(), started: 0 }, Receiver { shared })
}

/// The end that takes work. Dropping it says that no more will come.
pub struct Sender<I, O> {
    shared: Arc<Shared<I, O>>,
    started: usize,
}

/// The end that gives results. Dropping it abandons the work not yet begun.
pub struct Receiver<I, O> {
    shared: Arc<Shared<I, O>>,
}

struct Shared<I, O> {
    threads: usize,
    work: Box<dyn Fn(I) -> O + Send + Sync>,
    state: Mutex<State<I, O>>,
    has_work: Condvar,
    has_result: Condvar,
    has_room: Condvar,
}

struct State<I, O> {
    /// Items that no thread has begun, each with its serial number.
    waiting: VecDeque<(usize, I)>,
    /// A slot for each item sent and not yet delivered.
    window: VecDeque<Slot<O>>,
    delivered: usize,
    bytes: usize,
    sender_alive: bool,
    receiver_alive: bool,
}

struct Slot<O> {
    bytes: usize,
    result: Option<thread::Result<O>>,
}

impl<I, O> Shared<I, O> {
    fn lock(&self) -> MutexGuard<'_, State<I, O>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the window is under `1 / divisor` of its limits. However large the items, there is
    /// room for one a thread.
    fn is_under(&self, state: &State<I, O>, divisor: usize) -> bool {
        state.window.len() <= self.threads
            || state.window.len() * divisor / ITEMS_PER_THREAD < self.threads
                && state.bytes * divisor / BYTES_PER_THREAD < self.threads
    }

    fn serve(&self) {
        let is_idle = |state: &mut State<I, O>| {
            state.waiting.is_empty() && state.sender_alive && state.receiver_alive
        };
        loop {
            let state = self.has_work.wait_while(self.lock(), is_idle);
            let next = state.unwrap_or_else(PoisonError::into_inner).waiting.pop_front();
            let Some((serial, item)) = next else { return };
            let result = catch_unwind(AssertUnwindSafe(|| (self.work)(item)));
            let mut state = self.lock();
            let position = serial - state.delivered;
            state.window[position].result = Some(result);
            drop(state);
            if position == 0 {
                self.has_result.notify_one();
            }
        }
    }
}

impl<I: Send + 'static, O: Send + 'static> Sender<I, O> {
    /// Whether [`Sender::send`] would return at once. A thread that holds both ends must ask.
    pub fn has_room(&self) -> bool {
        self.shared.is_under(&self.shared.lock(), 1)
    }

    /// Sends every item from a thread of its own, so that results flow while it waits for one.
    pub fn feed(
        mut self,
        mut items: impl Iterator<Item = I> + Send + 'static,
        bytes: fn(&I) -> usize,
    ) {
        thread::spawn(move || {
            items.all(|item| {
                let bytes = bytes(&item);
                self.send(item, bytes)
            })
        });
    }

    /// Queues an item of about `bytes` bytes, waiting for room. Returns false if the receiver has
    /// gone.
    pub fn send(&mut self, item: I, bytes: usize) -> bool {
        let shared = &self.shared;
        let is_full = |state: &mut State<I, O>| state.receiver_alive && !shared.is_under(state, 1);
        let state = shared.has_room.wait_while(shared.lock(), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if !state.receiver_alive {
            return false;
        }
        let serial = state.delivered + state.window.len();
        state.waiting.push_back((serial, item));
        state.window.push_back(Slot { bytes, result: None });
        state.bytes += bytes;
        drop(state);
        shared.has_work.notify_one();

        // Threads start with the work, so one judgment on a large machine starts one.
        if self.started < shared.threads {
            let worker = shared.clone();
            let spawned =
                thread::Builder::new().stack_size(STACK_BYTES).spawn(move || worker.serve());
            self.started += usize::from(spawned.is_ok());
            assert!(self.started > 0, "the system would not start a thread");
        }
        true
    }
}

impl<I, O> Receiver<I, O> {
    /// The next result. A panic in its work continues here.
    pub fn receive(&mut self, timeout: Duration) -> Result<O, RecvTimeoutError> {
        let shared = &self.shared;
        let is_pending = |state: &mut State<I, O>| {
            state.window.front().map_or(state.sender_alive, |slot| slot.result.is_none())
        };
        let waited = shared.has_result.wait_timeout_while(shared.lock(), timeout, is_pending);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if is_pending(&mut state) {
            return Err(RecvTimeoutError::Timeout);
        }
        let Some(Slot { bytes, result: Some(result) }) = state.window.pop_front() else {
            return Err(RecvTimeoutError::Disconnected);
        };
        state.delivered += 1;
        state.bytes -= bytes;
        // Waking the sender only at half empty saves a switch of threads for each item.
        if shared.is_under(&state, 2) {
            shared.has_room.notify_one();
        }
        drop(state);
        Ok(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl<I, O> Drop for Sender<I, O> {
    fn drop(&mut self) {
        self.shared.lock().sender_alive = false;
        self.shared.has_work.notify_all();
        self.shared.has_result.notify_one();
    }
}

impl<I, O> Drop for Receiver<I, O> {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.receiver_alive = false;
        state.waiting.clear();
        self.shared.has_work.notify_all();
        self.shared.has_room.notify_one();
    }
}
