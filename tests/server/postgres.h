/* A real PostgreSQL, which lasts as long as this process: see tests/support/postgres. */
#ifndef TESTS_SERVER_POSTGRES_H
#define TESTS_SERVER_POSTGRES_H

#include <stdio.h>
#include <sys/types.h>

/* Starts it if need be, and returns its answer, to be freed. Ends the program if there is none. */
char *postgres_ask(const char *command);

/* Starts a program whose standard input and output are the stream's other end. */
FILE *start_talking_to(const char *const *argv, pid_t *pid);

#endif
