/* What the service's benchmarks share. */
#ifndef BENCH_SERVER_SETUP_H
#define BENCH_SERVER_SETUP_H

#include "insist.h"
#include "server/routes/api.h"

/* Whether the program's argument, if it has one, names this part. */
static inline bool is_chosen(int argc, char **argv, const char *part) {
    return argc < 2 || strcmp(argv[1], part) == 0;
}

/* Makes a database with the all-time board "cave", and returns its address, to be freed. A SQLite
 * file is under the build folder, so that it is on a real disk. */
char *new_cave_database(bool on_postgres);

#endif
