/* The service's behaviour, on the database that the argument names: sqlite or postgres. */
#include "suite.h"

int main(int argc, char **argv) {
    rig.on_postgres = argc > 1 && strcmp(argv[1], "postgres") == 0;
    return test_tickets() + test_timing() + test_boards() + test_players() + test_queue() +
           test_storage() + test_upgrade() + test_quotas() + test_operator();
}
