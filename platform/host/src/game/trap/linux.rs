//! The signal handler that parks a game's thread.
//!
//! A thread parked inside `malloc` would keep its lock, and the host would soon wait for it for ever. So wherever
//! there is a choice, which is after a stack overflow and in an endless loop, it is parked only in the game's own code.
#![allow(unsafe_code)]

use super::loaded::Library;
use super::report::{self, Cause};
use crate::error::Error;
use crate::game::library::Code;
use libc::{c_int, c_void};
use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const FAULTS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT];

/// Asks the thread where it is. Nothing else here uses this signal, and debuggers pass it on without stopping.
const KNOCK: c_int = libc::SIGURG;

/// The end of the stack that is kept closed, to be lent to a call that overflows outside the game's code.
const RESERVE: usize = 256 << 10;
const HANDLER_STACK: usize = 128 << 10;
const MAX_FRAMES: usize = 48;

/// What handled each of `FAULTS` before, and still handles the host's own.
static PREVIOUS: OnceLock<[libc::sigaction; FAULTS.len()]> = OnceLock::new();

thread_local! {
    /// The handler's way to its thread's trap. It has no destructor, so reading it never allocates.
    static CURRENT: Cell<*const Trap> = const { Cell::new(null()) };
    static ARMED: OnceCell<Armed> = const { OnceCell::new() };
}

/// What a game's thread, its signal handler and the host share.
pub(in crate::game) struct Trap {
    /// `None` for a game that is linked in, whose code cannot be told from the host's.
    library: Option<Library>,
    thread: AtomicI32,
    /// The lowest address of the reserve.
    reserve: AtomicUsize,
    overflowed: AtomicBool,
    must_stop: AtomicBool,
    signal: AtomicI32,
    address: AtomicUsize,
    frames: [AtomicUsize; MAX_FRAMES],
    depth: AtomicUsize,
    answered: AtomicBool,
    parked: AtomicBool,
}

impl Trap {
    pub(in crate::game) fn new(code: &Code) -> Arc<Self> {
        PREVIOUS.get_or_init(|| {
            install(KNOCK);
            FAULTS.map(install)
        });
        Arc::new(Self {
            library: Library::around(code.exports().describe as usize),
            thread: 0.into(),
            reserve: 0.into(),
            overflowed: false.into(),
            must_stop: false.into(),
            signal: 0.into(),
            address: 0.into(),
            frames: [const { AtomicUsize::new(0) }; MAX_FRAMES],
            depth: 0.into(),
            answered: false.into(),
            parked: false.into(),
        })
    }

    /// Covers the calling thread until it ends. Call it before the game's code: destructors of thread-locals run
    /// last to first, so the game's are then covered too.
    pub(in crate::game) fn arm(self: Arc<Self>) {
        let mut stack = Vec::<u8>::with_capacity(HANDLER_STACK);
        // SAFETY: each call gets valid places for its answers. `Armed` keeps the handler's stack, and opens the
        // reserve again, which is the far end of this thread's own stack and not yet in use.
        unsafe {
            let handler_stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: HANDLER_STACK };
            libc::sigaltstack(&handler_stack, null_mut());
            let (mut attributes, mut lowest, mut size) = (std::mem::zeroed(), null_mut(), 0);
            if libc::pthread_getattr_np(libc::pthread_self(), &mut attributes) == 0 {
                libc::pthread_attr_getstack(&attributes, &mut lowest, &mut size);
                libc::pthread_attr_destroy(&mut attributes);
                self.reserve.store(lowest as usize, SeqCst);
                protect(&self.reserve(), libc::PROT_NONE);
            }
            self.thread.store(libc::syscall(libc::SYS_gettid) as i32, SeqCst);
        }
        CURRENT.set(Arc::as_ptr(&self));
        ARMED.with(|armed| drop(armed.set(Armed { trap: self, _stack: stack })));
    }

    /// Why the thread has crashed, if it has.
    pub(in crate::game) fn crash(&self) -> Option<Error> {
        self.parked.load(SeqCst).then(|| {
            let cause = match self.signal.load(SeqCst) {
                _ if self.overflowed.load(SeqCst) => Cause::Overflow,
                libc::SIGSEGV | libc::SIGBUS => Cause::Memory(self.address.load(SeqCst)),
                libc::SIGABRT => Cause::Abort,
                libc::SIGFPE => Cause::Arithmetic,
                _ => Cause::Instruction,
            };
            report::crash(cause, &self.calls())
        })
    }

    /// The `file:line` at which the running thread is now.
    pub(in crate::game) fn whereabouts(&self) -> Option<String> {
        self.answered.store(false, SeqCst);
        self.knock_until(&self.answered).then(|| report::place(&self.calls())).flatten()
    }

    /// Parks the running thread, if it is soon found in the game's own code.
    pub(in crate::game) fn stop(&self) {
        self.must_stop.store(true, SeqCst);
        self.knock_until(&self.parked);
    }

    /// Whether a debugger has stopped this thread while the others run.
    pub(in crate::game) fn is_held_by_debugger(&self) -> bool {
        let status = std::fs::read_to_string(format!("/proc/self/task/{}/status", self.thread.load(SeqCst)));
        status.is_ok_and(|status| status.contains("State:\tt"))
    }

    fn knock_until(&self, flag: &AtomicBool) -> bool {
        for _ in 0..200 {
            if flag.load(SeqCst) {
                break;
            }
            // SAFETY: the signal goes only to a thread of this process, and is harmless to any.
            unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), self.thread.load(SeqCst), KNOCK) };
            std::thread::sleep(Duration::from_millis(1));
        }
        flag.load(SeqCst)
    }

    /// The noted frames that are in the game's library, innermost first.
    fn calls(&self) -> Vec<report::Call> {
        let Some(Library { path, base, text }) = &self.library else { return Vec::new() };
        let frames = self.frames.iter().take(self.depth.load(SeqCst)).map(|frame| frame.load(SeqCst));
        report::look_up(path, frames.filter(|frame| text.contains(frame)).map(|frame| frame - base))
    }

    fn reserve(&self) -> Range<usize> {
        let lowest = self.reserve.load(SeqCst);
        lowest..if lowest == 0 { 0 } else { lowest + RESERVE }
    }

    /// Runs in the handler, like everything below it, so it neither allocates nor locks.
    fn on_knock(&self, at: Option<usize>) {
        if !self.must_stop.load(SeqCst) {
            self.note_frames();
            self.answered.store(true, SeqCst);
        } else if self.library.as_ref().zip(at).is_some_and(|(library, at)| library.text.contains(&at)) {
            self.park();
        }
    }

    fn on_fault(&self, signal: c_int, address: usize, at: Option<usize>) {
        let text = self.library.as_ref().map(|library| &library.text);
        if signal == libc::SIGSEGV && self.reserve().contains(&address) && !self.overflowed.swap(true, SeqCst) {
            if let Some(text) = text.filter(|text| !at.is_some_and(|at| text.contains(&at))) {
                // Let the call finish on the reserve. It faults again as it returns to code that may not run.
                // SAFETY: the reserve is this thread's, and no other thread is running this game.
                unsafe {
                    protect(&self.reserve(), libc::PROT_READ | libc::PROT_WRITE);
                    protect(text, libc::PROT_READ);
                }
                return;
            }
        } else if let Some(text) = text {
            // SAFETY: this is how the loader left it.
            unsafe { protect(text, libc::PROT_READ | libc::PROT_EXEC) };
        }
        // Walking a ruined stack may fault too, which comes back here.
        if self.signal.compare_exchange(0, signal, SeqCst, SeqCst).is_ok() {
            self.address.store(address, SeqCst);
            self.note_frames();
        }
        self.park();
    }

    fn note_frames(&self) {
        type Step = extern "C" fn(*mut c_void, &Trap) -> c_int;
        #[allow(improper_ctypes, reason = "the unwinder only passes the trap along")]
        unsafe extern "C" {
            fn _Unwind_Backtrace(step: Step, trap: &Trap) -> c_int;
            fn _Unwind_GetIPInfo(context: *mut c_void, is_exact: &mut c_int) -> usize;
        }
        extern "C" fn step(context: *mut c_void, trap: &Trap) -> c_int {
            let (depth, mut is_exact) = (trap.depth.load(SeqCst), 0);
            // SAFETY: the unwinder has just given us this context.
            let address = unsafe { _Unwind_GetIPInfo(context, &mut is_exact) };
            // A return address is just past its call, and may belong to the next line.
            trap.frames[depth].store(address.wrapping_sub(usize::from(is_exact == 0)), SeqCst);
            trap.depth.store(depth + 1, SeqCst);
            c_int::from(depth + 1 == MAX_FRAMES)
        }
        self.depth.store(0, SeqCst);
        // SAFETY: it only reads this thread's stack. The standard library links it, for panics.
        unsafe { _Unwind_Backtrace(step, self) };
    }

    fn park(&self) -> ! {
        self.parked.store(true, SeqCst);
        loop {
            // SAFETY: it may be called from a handler.
            unsafe { libc::pause() };
        }
    }
}

/// Undoes [`Trap::arm`] as the thread ends, since its stack is used again for another.
struct Armed {
    trap: Arc<Trap>,
    _stack: Vec<u8>,
}

impl Drop for Armed {
    fn drop(&mut self) {
        CURRENT.set(null());
        // SAFETY: no handler is running on this thread, and the reserve is its own.
        unsafe {
            libc::sigaltstack(&libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 }, null_mut());
            protect(&self.trap.reserve(), libc::PROT_READ | libc::PROT_WRITE);
        }
    }
}

/// # Safety
/// Nothing but the trapped thread may need an access to `pages` that this takes away.
unsafe fn protect(pages: &Range<usize>, access: c_int) {
    // SAFETY: the caller's promise.
    unsafe { libc::mprotect(pages.start as *mut c_void, pages.len(), access) };
}

/// Returns the action that it replaces.
fn install(signal: c_int) -> libc::sigaction {
    // SAFETY: zero is a valid `sigaction`, and `handle` has the type that `SA_SIGINFO` calls for.
    unsafe {
        let [mut action, mut previous]: [libc::sigaction; 2] = std::mem::zeroed();
        action.sa_sigaction = handle as extern "C" fn(_, _, _) as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART | libc::SA_NODEFER;
        libc::sigaddset(&mut action.sa_mask, KNOCK);
        libc::sigaction(signal, &action, &mut previous);
        previous
    }
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: the kernel passes valid pointers, and `CURRENT` is cleared before its trap can go.
    let (trap, info, at) = unsafe { (CURRENT.get().as_ref(), &*info, instruction(&*context)) };
    match trap {
        Some(trap) if signal == KNOCK => trap.on_knock(at),
        // SAFETY: the field is plain data, and is only reported for the signals that fill it.
        Some(trap) => trap.on_fault(signal, unsafe { info.si_addr() } as usize, at),
        None if signal == KNOCK => {}
        None => {
            // The host's own fault happens again on return, under its former handler. A signal that was sent does not.
            let previous = PREVIOUS.get().and_then(|all| FAULTS.iter().zip(all).find(|(fault, _)| **fault == signal));
            // SAFETY: all three may be called from a handler.
            unsafe {
                match previous.filter(|_| info.si_code > 0) {
                    Some((_, previous)) => _ = libc::sigaction(signal, previous, null_mut()),
                    None => {
                        libc::signal(signal, libc::SIG_DFL);
                        libc::raise(signal);
                    }
                }
            }
        }
    }
}

/// The address of the instruction that a signal interrupted.
#[allow(unreachable_code, unused_variables, reason = "which line is left depends on the processor")]
fn instruction(context: &libc::ucontext_t) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    return Some(context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize);
    #[cfg(target_arch = "aarch64")]
    return Some(context.uc_mcontext.pc as usize);
    None
}
