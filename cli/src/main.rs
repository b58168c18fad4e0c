fn main() -> std::process::ExitCode {
    kloud::run()
}
