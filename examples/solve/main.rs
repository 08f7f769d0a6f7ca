//! Solves a cube and shows how: `cargo run --example solve -- "R U F"`.

mod cube_input;
mod lesson;
mod request;

use request::{Request, USAGE};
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
    match Request::from_arguments(arguments)? {
        None => Ok(USAGE.into()),
        Some(request) => lesson::teach(&cube_input::read(&request)?),
    }
}

/// A reader that stops early, as `head` does, is no error.
fn print(text: &str) -> Outcome<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
