/* What passes between sandbox.c and its keeper, the program samerun-sandbox. A keeper holds one
 * module and forks a confined child for each job; it never runs the module or reads a replay
 * itself. Forking so small a process costs a fraction of starting a program. */
#ifndef APP_SANDBOX_PROTOCOL_H
#define APP_SANDBOX_PROTOCOL_H

#include "sandbox/sandbox.h"
#include "wasm/image.h"

/* Of a job's or an answer's bytes: a replay, or a description. That of a 1.0 module has its assets.
 */
#define SANDBOX_MAX_BYTES ((size_t)32 << 20)

typedef enum sandbox_task {
    SANDBOX_DESCRIBE, /* the answer's bytes are the module's reply to SR_OP_DESCRIBE */
    SANDBOX_ADOPT,    /* the job's bytes are that reply, for the jobs to come */
    SANDBOX_VERIFY,   /* the job's bytes are a replay */
    SANDBOX_JUDGE,    /* they are a referee's question, and the answer's are the match's replay */
    SANDBOX_PLAY      /* with random input; the job's bytes are a uint32_t, the most ticks */
} sandbox_task;

/* `size` bytes follow each of these. */
typedef struct sandbox_job {
    sandbox_task task;
    sandbox_limits limits; /* with defaults filled in */
    size_t size;
} sandbox_job;

typedef struct sandbox_answer {
    sr_verdict verdict;
    int64_t scores[SR_MAX_PLAYERS]; /* of each player */
    int64_t cpu_ms;                 /* as the keeper saw it */
    size_t size;
} sandbox_answer;

/* Both are false once the other end has gone. */
bool sandbox_send(int socket, const void *bytes, size_t size);
bool sandbox_receive(int socket, void *bytes, size_t size);

/* A keeper's first message: the module's image, with its open file. */
bool sandbox_send_image(int socket, const wasm_image *image);
bool sandbox_receive_image(int socket, wasm_image *image);

#endif
