/* What the service's benchmarks share. */
#ifndef BENCH_SERVER_SETUP_H
#define BENCH_SERVER_SETUP_H

#include "server/api.h"

/* Ends the program unless `sound`. */
void insist(bool sound, const sr_error *error);

/* Makes a database with the all-time board "cave", and returns its address, to be freed. A SQLite
 * file is under the build folder, so that it is on a real disk. */
char *new_cave_database(bool on_postgres);

#endif
