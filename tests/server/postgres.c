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

FILE *start_talking_to(const char *const *argv, pid_t *pid) {
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawn(pid, argv[0], &actions, NULL, (char *const *)argv, environ) != 0) {
        perror(argv[0]);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return fdopen(ends[0], "r");
}

char *postgres_ask(const char *command) {
    if (!answers) {
        answers = start_talking_to(
            (const char *const[]){SOURCE_DIR "/tests/support/postgres", NULL}, &script);
        atexit(stop);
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
