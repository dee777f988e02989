//! The native part of the Python package. It passes requests on, and `python/tempter/` gives them their form.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tempter::Limits;
use tempter_requests::{self as requests, Error, Options, Request};

/// As in the command. Most of a small case's time goes to varisat's many small blocks.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The command's default.
const MEMORY: usize = 2_000_000_000;

/// A thread of its own would add a fifth to a small case. So a small input is first tried for this long
/// on the caller's thread. If that is not enough, the try is thrown away.
const FIRST_TRY: Duration = Duration::from_millis(5);
const MOST_BYTES_TO_TRY: usize = 1000;

/// How often a waiting call looks for Ctrl-C. Each look takes the GIL from other threads.
const LOOK_EVERY: Duration = Duration::from_millis(50);

pyo3::create_exception!(tempter, LimitError, PyException, "A limit on time or memory was reached.");

fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => PyValueError::new_err(message),
        Error::UnknownOption(_) => PyTypeError::new_err(message),
        Error::Stopped(_) => LimitError::new_err(message),
    }
}

fn request(name: &str) -> PyResult<Request> {
    match name {
        "generate" => Ok(requests::generate),
        "decode" => Ok(requests::decode),
        "opb" => Ok(requests::opb),
        _ => requests::shared(name)
            .ok_or_else(|| PyValueError::new_err(format!("there is no request `{name}`"))),
    }
}

/// Memory is the library's own estimate, so what the interpreter holds does not count.
fn limits(options: &mut Options) -> Result<Limits, Error> {
    let limits = Limits::default().memory(options.bytes("memory")?.unwrap_or(MEMORY));
    Ok(limits.threads(options.amount("jobs")?.unwrap_or(1)))
}

/// Answers one request, whose options are a JSON object.
#[pyfunction]
fn call(py: Python<'_>, name: &str, input: &[u8], options: &str) -> PyResult<String> {
    let (request, mut options) = (request(name)?, Options::parse(options).map_err(raised)?);
    let timeout = options.seconds("timeout").map_err(raised)?;
    let limits = limits(&mut options).map_err(raised)?;
    if timeout.is_none_or(|it| it > FIRST_TRY) && (1..=MOST_BYTES_TO_TRY).contains(&input.len()) {
        let (started, limits) = (Instant::now(), limits.clone().timeout(FIRST_TRY));
        let first_try = AssertUnwindSafe(|| request(input, options.clone(), &limits));
        let answer =
            py.detach(|| Some(catch_unwind(first_try)).filter(|_| started.elapsed() < FIRST_TRY));
        if let Some(answer) = answer {
            return answer.map_err(|_| fault())?.map_err(raised);
        }
    }
    let (input, limits) = (input.to_vec(), timeout.into_iter().fold(limits, Limits::timeout));
    heeding_signals(py, move |is_cancelled| {
        request(&input, options, &limits.cancel_on(is_cancelled))
    })
}

/// Only the calling thread can hear of Ctrl-C, so another does the work. A panic ends only that one.
fn heeding_signals(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<String, Error> + Send + 'static,
) -> PyResult<String> {
    let ((sender, receiver), is_cancelled) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let (receiver, flag) = (Mutex::new(receiver), Arc::clone(&is_cancelled));
    std::thread::Builder::new().spawn(move || sender.send(work(flag)))?;
    loop {
        match py.detach(|| receiver.lock().expect("only this waits").recv_timeout(LOOK_EVERY)) {
            Ok(answer) => return answer.map_err(raised),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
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
    module.add_function(wrap_pyfunction!(call, module)?)
}
