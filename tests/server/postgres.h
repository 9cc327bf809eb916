/* A real PostgreSQL, which lasts as long as this process: see tests/support/postgres. */
#ifndef TESTS_SERVER_POSTGRES_H
#define TESTS_SERVER_POSTGRES_H

/* Starts it if need be, and returns its answer, to be freed. Ends the program if there is none. */
char *postgres_ask(const char *command);

#endif
