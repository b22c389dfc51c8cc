//! The `gridway` command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod maths;

fn main() -> std::process::ExitCode {
    gridway_cli::run(std::env::args_os()).into()
}
