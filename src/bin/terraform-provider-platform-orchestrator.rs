fn main() -> std::process::ExitCode {
    platform_orchestrator::run_provider()
}
