#include "cli/board.h"

static int work(const cli_args *args) {
    service_config config = service_defaults();
    config.monitor_only = config.public_metrics = true; /* no player is sent to this port */
    config.listens = cli_value(args, "port") != NULL;
    config.max_connections = 64;
    return read_service_options(args, &config) ? run_service(args, &config) : EXIT_USAGE;
}

const cli_command worker_command = {
    .name = "worker",
    .summary = "verify the runs that servers have stored",
    .details = "Any number can share a database, and be started and killed at any time.",
    .example = "samerun worker --db postgres:///samerun",
    .options = (const cli_option[]){SERVICE_OPTIONS,
                                    {"port", "N", "answer /healthz and /metrics here", 0, false},
                                    {0}},
    .run = work,
};
