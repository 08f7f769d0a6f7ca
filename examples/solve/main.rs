//! Solves a puzzle by the method of your choice: `cargo run --example solve -- "R U F"`, or `-- --help`.

mod cube_input;
mod lesson;
mod progress;
mod request;
mod searches;

use request::{Method, Request, USAGE};
use std::{
    env,
    error::Error,
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match answer().and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn answer() -> Outcome<String> {
    let arguments = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let Some(request) = Request::from_arguments(arguments)? else { return Ok(USAGE.into()) };
    let search = match request.method() {
        Method::Lesson => return lesson::teach(&cube_input::read(&request)?),
        Method::TwoPhase => searches::two_phase,
        Method::Word => searches::word,
        Method::Table => searches::table,
        Method::Commutator => searches::commutator,
    };
    progress::with_bar(request.time, |budget| search(&request, budget))
}

/// A reader that stops early, as `head` does, is no error.
fn print(text: &str) -> Outcome<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
