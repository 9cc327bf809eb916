/* What passes between sandbox.c and its keeper, the program samerun-sandbox. A keeper holds one
 * module and forks a confined child for each job; it never runs the module or reads a replay
 * itself. Forking so small a process costs a fraction of starting a program. */
#ifndef APP_LOADER_SANDBOX_TALK_H
#define APP_LOADER_SANDBOX_TALK_H

#include "loader/sandbox.h"

/* Of a job's or an answer's bytes: a replay, or a description with its assets. */
#define SANDBOX_MAX_BYTES ((size_t)32 << 20)

typedef enum sandbox_task {
    SANDBOX_DESCRIBE, /* the answer's bytes are the module's reply to SR_OP_DESCRIBE */
    SANDBOX_ADOPT,    /* the job's bytes are that reply, for the jobs to come */
    SANDBOX_VERIFY    /* the job's bytes are a replay */
} sandbox_task;

/* `size` bytes follow each of these. */
typedef struct sandbox_job {
    sandbox_task task;
    sandbox_limits limits; /* with defaults filled in */
    size_t size;
} sandbox_job;

typedef struct sandbox_answer {
    sr_verdict verdict;
    size_t size;
} sandbox_answer;

/* Both are false once the other end has gone. */
bool sandbox_send(int socket, const void *bytes, size_t size);
bool sandbox_receive(int socket, void *bytes, size_t size);

#endif
