//! Stops a script that runs or grows without end, and knows which line it is on.
//!
//! The collector is off. When it would run depends on how tables hash, which Lua seeds from addresses, and so would
//! the moment at which memory ran out. A script's memory is freed when it ends.

use mlua::debug::{Debug, DebugEvent};
use mlua::{HookTriggers, Lua, VmState};
use rushlight_api::debug::Line;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// For a whole run, not for each command, so that it also bounds the time to replay the run.
const MAX_STEPS: u64 = 2_000_000;
const MAX_BYTES: usize = 8 << 20;
const STRIDE: u32 = 100;
/// One instruction can compare two long strings, so a step counts once more for each of these in the longest.
const BYTES_PER_WEIGHT: usize = 16 << 10;

pub(super) struct Budget {
    steps: Cell<u64>,
    /// The memory in use at the last charge.
    used: Cell<usize>,
    /// No string is longer. Lua does not tell of its strings, but none exceeds the growth between two charges.
    longest: Cell<usize>,
    /// Why the script must end. From then on every line raises it again, so `pcall` is no way out.
    spent: RefCell<Option<String>>,
    /// The file and line that last ran.
    place: RefCell<(String, usize)>,
}

impl Budget {
    pub fn new(path: &str) -> Rc<Self> {
        let (steps, used, longest, spent) = Default::default();
        Rc::new(Self { steps, used, longest, spent, place: RefCell::new((path.into(), 1)) })
    }

    /// Watches every thread that `lua` makes from now on.
    pub fn watch(self: &Rc<Self>, lua: &Lua) -> mlua::Result<()> {
        lua.gc_stop();
        // The hook keeps the budget. This limit is for one huge request, and leaves mlua room for its own needs.
        lua.set_memory_limit(4 * MAX_BYTES)?;
        // At that limit Lua collects after all, and carries on. That empties this weak table.
        let witness = lua.create_sequence_from([lua.create_table()?])?;
        witness.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
        let budget = self.clone();
        lua.set_global_hook(HookTriggers::new().every_line().every_nth_instruction(STRIDE), move |lua, debug| {
            if witness.raw_len() == 0 || lua.used_memory() > MAX_BYTES {
                budget.run_out_of_memory();
            }
            let is_count = debug.event() == DebugEvent::Count;
            if !is_count {
                budget.note(debug);
            }
            budget.charge(lua, if is_count { STRIDE.into() } else { 0 }).map(|()| VmState::Continue)
        })
    }

    pub fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        self.allocated(lua, lua.used_memory().saturating_sub(self.used.get()));
        let weight = 1 + (self.longest.get() / BYTES_PER_WEIGHT) as u64;
        self.steps.set(self.steps.get().saturating_add(steps.saturating_mul(weight)));
        if self.steps.get() > MAX_STEPS {
            self.spend(&format!("the script has used its budget of {MAX_STEPS} steps; look for a loop with no end"));
        }
        // A short cause, since there may be little memory to raise it with. `spent` has the real one.
        if self.spent.borrow().is_some() { Err(mlua::Error::runtime("over budget")) } else { Ok(()) }
    }

    /// Notes that what has been allocated since the last charge holds no string over `longest` bytes.
    pub fn allocated(&self, lua: &Lua, longest: usize) {
        self.used.set(lua.used_memory());
        self.longest.set(self.longest.get().max(longest));
    }

    pub fn steps_left(&self) -> u64 {
        MAX_STEPS.saturating_sub(self.steps.get())
    }

    pub fn run_out_of_memory(&self) {
        let limit = MAX_BYTES >> 20;
        self.spend(&format!("the script has used its budget of {limit} MiB; look for growth or recursion with no end"));
    }

    pub fn spent(&self) -> Option<String> {
        self.spent.borrow().clone()
    }

    /// Takes the place from `debug`, if that is in a script's file and not in the sandbox's own code.
    pub fn note(&self, debug: &Debug) -> bool {
        let source = debug.source().source;
        let Some((file, line)) = source.as_ref().and_then(|it| it.strip_prefix('@')).zip(debug.current_line()) else {
            return false;
        };
        let mut place = self.place.borrow_mut();
        if place.0 != file {
            place.0 = file.into();
        }
        place.1 = line;
        true
    }

    pub fn place(&self) -> String {
        let (file, line) = &*self.place.borrow();
        format!("{file}:{line}")
    }

    /// `text` as a line of the console, from the present place.
    pub fn line(&self, text: String) -> Line {
        let (file, line) = self.place.borrow().clone();
        Line { text, file, line: line as u32 }
    }

    fn spend(&self, cause: &str) {
        self.spent.borrow_mut().get_or_insert_with(|| format!("{}: {cause}", self.place()));
    }
}
