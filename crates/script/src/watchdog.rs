//! Stops a callback that runs past the time limit.
#![allow(unsafe_code)]

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use mlua::Lua;
use mlua::ffi::{self, lua_State};

use crate::log::{Level, Log};

/// How the error begins. The game adds which callback it was.
pub const TIMED_OUT: &std::ffi::CStr = c"the script ran past its time limit";
const POLL: Duration = Duration::from_millis(50);
/// How long a script that has been told to stop may go on in native code, such as a slow string pattern.
const LEAST_GRACE: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Watch {
    /// The running callback's name, start and limit.
    running: Option<(&'static str, Instant, Duration)>,
    fired: bool,
    closing: bool,
}

struct State(*mut lua_State);

// SAFETY: the other thread only calls `lua_sethook`, which Lua allows at any time, and it is joined before
// the state is closed.
unsafe impl Send for State {}

impl State {
    fn set_hook(&self, hook: Option<ffi::lua_Hook>) {
        // SAFETY: the watchdog holds the state open.
        unsafe { ffi::lua_sethook(self.0, hook, hook.map_or(0, |_| ffi::LUA_MASKCOUNT), 1) };
    }
}

/// Stays armed and runs at every instruction, so that `pcall` cannot swallow the error.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook may push values and raise an error.
    unsafe {
        ffi::lua_pushstring(state, TIMED_OUT.as_ptr());
        crate::bind::raw::raise(state, 0);
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Watchdog {
    watch: Arc<Mutex<Watch>>,
    thread: Option<JoinHandle<()>>,
    state: State,
    _lua: Lua,
}

impl Watchdog {
    pub fn new(lua: &Lua, log: Log) -> Self {
        let (watch, state) = (Arc::new(Mutex::new(Watch::default())), State(lua.state()));
        let shared = watch.clone();
        let thread = std::thread::spawn(move || {
            loop {
                std::thread::park_timeout(POLL);
                let mut watch = lock(&shared);
                if watch.closing {
                    return;
                }
                let Some((name, started, limit)) = watch.running else { continue };
                if started.elapsed() > limit + limit.max(LEAST_GRACE) {
                    let message = format!(
                        "{name} ran past its time limit of {} s and cannot be stopped; look for a string pattern \
                         that is slow on a long text, or a loop in an xpcall handler",
                        limit.as_secs_f64()
                    );
                    log.write(Level::Error, &message);
                    std::process::exit(1);
                }
                if started.elapsed() > limit {
                    watch.fired = true;
                    state.set_hook(Some(interrupt));
                }
            }
        });
        Self { watch, thread: Some(thread), state: State(lua.state()), _lua: lua.clone() }
    }

    /// Runs `work`, and interrupts any Lua in it after `limit`.
    pub fn watch<T>(&self, name: &'static str, limit: Duration, work: impl FnOnce() -> T) -> T {
        lock(&self.watch).running = Some((name, Instant::now(), limit));
        let result = work();
        let mut watch = lock(&self.watch);
        watch.running = None;
        if std::mem::take(&mut watch.fired) {
            self.state.set_hook(None);
        }
        result
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        lock(&self.watch).closing = true;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}
