#include "postgres.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t script;
static FILE *answers;

static void stop(void) {
    fclose(answers);
    waitpid(script, NULL, 0);
}

static void start(void) {
    int ends[2];
    char *argv[] = {SOURCE_DIR "/tests/support/postgres", NULL};
    posix_spawn_file_actions_t actions;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawn(&script, argv[0], &actions, NULL, argv, environ) != 0) {
        perror(argv[0]);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    answers = fdopen(ends[0], "r");
    atexit(stop);
}

char *postgres_ask(const char *command) {
    if (!answers) {
        start();
    }
    char *line = NULL;
    size_t capacity = 0;
    dprintf(fileno(answers), "%s\n", command);
    if (getline(&line, &capacity, answers) <= 0) {
        fprintf(stderr, "PostgreSQL did not start\n");
        exit(EXIT_FAILURE);
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}
