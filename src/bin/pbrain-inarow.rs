//! The engine under the name that Gomocup managers demand.

fn main() -> std::process::ExitCode {
    inarow::run_gomocup()
}
