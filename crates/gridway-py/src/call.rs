//! The one way into the library, and the one place where its errors and notes become Python's.

use std::cell::Cell;
use std::ffi::CString;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::{Duration, Instant};

use gridway::internal::{COMMITTING, Dialect};
use gridway::{Error, ErrorKind, Note, Progress, Result};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// How often a long call looks for Ctrl-C. Each look may wait 5 ms for another thread to yield.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

thread_local! {
    static IS_IN_HANDLER: Cell<bool> = const { Cell::new(false) };
}

/// Whether a signal's handler is running, beneath which a call of this thread is still under way.
pub fn is_in_handler() -> bool {
    IS_IN_HANDLER.get()
}

/// Runs `work` while other Python threads go on. Ctrl-C stops it, as does any signal whose handler raises.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| {
        let raised = Rc::new(Cell::new(None));
        let outcome = guarded(|| gridway::watch(signal_listener(raised.clone()), work));
        raised.take().map_or(outcome, Err)
    })
}

/// As [`run`], for work that must not be left half done.
pub fn run_to_end<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work))
}

/// A panic becomes an ordinary exception.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(exception),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(PyRuntimeError::new_err(format!("gridway has a bug; please report it: {cause}")))
        }
    }
}

/// Lets Python run its signal handlers, and cancels the call with what they raise.
fn signal_listener(raised: Rc<Cell<Option<PyErr>>>) -> impl FnMut(Progress) -> ControlFlow<()> {
    let mut last_look = Some(Instant::now());
    move |now| {
        if last_look.is_none_or(|last| last.elapsed() < SIGNAL_INTERVAL && now.stage != COMMITTING) {
            return ControlFlow::Continue(());
        }
        let was_in_handler = IS_IN_HANDLER.replace(true);
        let looked = Python::try_attach(|py| py.check_signals().and_then(|()| is_main_thread(py)));
        IS_IN_HANDLER.set(was_in_handler);
        match looked {
            Some(Err(error)) => {
                raised.set(Some(error));
                return ControlFlow::Break(());
            }
            Some(Ok(true)) => last_look = Some(Instant::now()),
            // Handlers run on the main thread alone, so others need not look again.
            Some(Ok(false)) | None => last_look = None,
        }
        ControlFlow::Continue(())
    }
}

fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    let threading = py.import("threading")?;
    threading.call_method0("main_thread")?.getattr("ident")?.eq(threading.call_method0("get_ident")?)
}

pub fn exception(error: Error) -> PyErr {
    let message = error.render(Dialect::Python);
    match error.kind() {
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Io => {
            // The kind picks the subclass, such as `FileNotFoundError`.
            let kind = error.io_source().map_or(std::io::ErrorKind::Other, std::io::Error::kind);
            std::io::Error::new(kind, message).into()
        }
        _ => PyValueError::new_err(message),
    }
}

/// Issues each note as a warning about the line that called the package.
pub fn warn<'a>(py: Python<'_>, notes: impl IntoIterator<Item = &'a Note>) -> PyResult<()> {
    warn_from(py, notes, 1)
}

/// The same, from within so many of the package's own functions.
pub fn warn_from<'a>(py: Python<'_>, notes: impl IntoIterator<Item = &'a Note>, depth: i32) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        let text = CString::new(note.render(Dialect::Python).replace('\0', " "))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, depth + 1)
    })
}
