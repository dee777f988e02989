//! The native part of the Python package. It passes requests on, and `python/tempter/` gives them their form.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};
use tempter::Cause;
use tempter::request::{self, Error, Options, Resources, Seconds};

/// As in the command. Most of a small case's time goes to varisat's many small blocks.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A thread of its own would add a fifth to a small case. So a small input is first tried for this long
/// on the caller's thread. If that is not enough, the try is thrown away.
const FIRST_TRY: Duration = Duration::from_millis(5);
const MOST_BYTES_TO_TRY: usize = 1000;

/// How often a waiting call looks for Ctrl-C. Each look takes the GIL from other threads.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// The clauses that are made between two looks at the clock and for Ctrl-C: about 10 ms.
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 15;

/// What Python takes for a variable's two ints, for a list, and for a place in one.
const BYTES_PER_VARIABLE: usize = 80;
const BYTES_PER_CLAUSE: usize = 88;
const BYTES_PER_LITERAL: usize = 8;

pyo3::create_exception!(tempter, LimitError, PyException, "A limit on time or memory was reached.");

fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => PyValueError::new_err(message),
        Error::UnknownOption(_) => PyTypeError::new_err(message),
        Error::Stopped(_) => LimitError::new_err(message),
    }
}

fn resources_and_rest(options: &str) -> Result<(Resources, Options), Error> {
    let mut options = Options::parse(options)?;
    Ok((options.take()?, options))
}

/// Answers one request, whose options are a JSON object.
#[pyfunction]
fn call(py: Python<'_>, name: &str, input: &[u8], options: &str) -> PyResult<String> {
    let (resources, options) = resources_and_rest(options).map_err(raised)?;
    let has_time = resources.timeout.is_none_or(|Seconds(timeout)| timeout > FIRST_TRY);
    if has_time && (1..=MOST_BYTES_TO_TRY).contains(&input.len()) {
        let (started, limits) = (Instant::now(), resources.limits().timeout(FIRST_TRY));
        let first_try = AssertUnwindSafe(|| request::answer(name, input, options.clone(), &limits));
        let answer =
            py.detach(|| Some(catch_unwind(first_try)).filter(|_| started.elapsed() < FIRST_TRY));
        if let Some(answer) = answer {
            return answer.map_err(|_| fault())?.map_err(raised);
        }
    }
    let (name, input) = (name.to_owned(), input.to_vec());
    heeding_ctrl_c(py, move |is_cancelled| {
        request::answer(&name, &input, options, &resources.limits().cancel_on(is_cancelled))
    })
}

/// The formula as lists of ints, which take several times the memory of its text.
#[pyfunction]
fn clauses<'py>(py: Python<'py>, input: &[u8], options: &str) -> PyResult<Bound<'py, PyList>> {
    let (started, (resources, _)) = (Instant::now(), resources_and_rest(options).map_err(raised)?);
    let text = call(py, "cnf", input, options)?;
    let numbers = |line| str::split_ascii_whitespace(line).flat_map(str::parse::<isize>);
    let mut lines = text.lines().skip_while(|line| !line.starts_with("p cnf"));
    let header = Vec::from_iter(lines.next().into_iter().flat_map(numbers));
    let [variables, clauses] = header[..] else { return Err(fault()) };
    let bytes = variables.unsigned_abs() * BYTES_PER_VARIABLE
        + clauses.unsigned_abs() * BYTES_PER_CLAUSE
        + text.bytes().filter(|&byte| byte == b' ').count() * BYTES_PER_LITERAL;
    if text.capacity() + bytes > resources.bytes() {
        return Err(raised(Cause::Memory.into()));
    }
    // All the clauses that have a literal share one int for it.
    let ints = Vec::from_iter((-variables..=variables).map(|literal| PyInt::new(py, literal)));
    let all = PyList::empty(py);
    for (index, line) in (1_usize..).zip(lines) {
        let literals = numbers(line).take_while(|&literal| literal != 0);
        let clause = Vec::from_iter(literals.map(|it| &ints[(it + variables).unsigned_abs()]));
        all.append(PyList::new(py, clause)?)?;
        if index.is_multiple_of(CLAUSES_BETWEEN_LOOKS) {
            py.detach(std::thread::yield_now);
            look_for_ctrl_c(py)?;
            if resources.timeout.is_some_and(|Seconds(timeout)| started.elapsed() >= timeout) {
                return Err(raised(Cause::Timeout.into()));
            }
        }
    }
    Ok(all)
}

fn look_for_ctrl_c(py: Python<'_>) -> PyResult<()> {
    py.check_signals()?;
    py.import("tempter._calling")?.call_method0("follow_main_thread").map(drop)
}

/// The calling thread looks for Ctrl-C, so another does the work. A panic ends only that one.
fn heeding_ctrl_c(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<String, Error> + Send + 'static,
) -> PyResult<String> {
    let ((sender, receiver), is_cancelled) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let (receiver, flag) = (Mutex::new(receiver), Arc::clone(&is_cancelled));
    std::thread::Builder::new().spawn(move || {
        let answer = work(flag);
        // Python has an allocator of its own, which cannot use what ours keeps.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        mimalloc::collect(true);
        sender.send(answer)
    })?;
    loop {
        match py.detach(|| receiver.lock().expect("only this waits").recv_timeout(LOOK_EVERY)) {
            Ok(answer) => return answer.map_err(raised),
            Err(RecvTimeoutError::Timeout) => {
                look_for_ctrl_c(py).inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => return Err(fault()),
        }
    }
}

fn fault() -> PyErr {
    PyRuntimeError::new_err("this is a fault in tempter: standard error has the details")
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    let limit_error = module.py().get_type::<LimitError>();
    limit_error.setattr("levels", PyTuple::empty(module.py()))?;
    module.add("LimitError", limit_error)?;
    module.add_function(wrap_pyfunction!(clauses, module)?)?;
    module.add_function(wrap_pyfunction!(call, module)?)
}
