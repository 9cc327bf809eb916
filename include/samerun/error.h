/* Errors: a code for programs and a sentence for people. */
#ifndef SAMERUN_ERROR_H
#define SAMERUN_ERROR_H

#include <samerun/base.h>

SR_BEGIN_DECLS

/* Numbers and names never change. The name is the constant's, in lower case, after SR_ERROR_. */
typedef enum sr_status {
    SR_OK = 0,
    SR_ERROR_INVALID = 1,       /* a wrong argument or call */
    SR_ERROR_NO_MEMORY = 2,     /* the host's fault, never the replay's */
    SR_ERROR_BAD_GAME = 3,      /* a descriptor, schema or module breaks a rule */
    SR_ERROR_BAD_PARAM = 4,     /* an unknown parameter, or a value out of range */
    SR_ERROR_NOT_REPLAY = 5,    /* some other kind of file */
    SR_ERROR_TRUNCATED = 6,     /* cut short; plays up to the cut */
    SR_ERROR_DAMAGED = 7,       /* a wrong checksum or a malformed part */
    SR_ERROR_VERSION = 8,       /* made by a newer Samerun */
    SR_ERROR_TOO_LARGE = 9,     /* past a limit on bytes */
    SR_ERROR_TOO_LONG = 10,     /* past a limit on ticks */
    SR_ERROR_WRONG_GAME = 11,   /* made with another game */
    SR_ERROR_WRONG_RULES = 12,  /* made with another rules version */
    SR_ERROR_DESYNC = 13,       /* the run diverged from its replay */
    SR_ERROR_WRONG_RESULT = 14, /* the run did not give the score or the end that was claimed */
    SR_ERROR_CHEAT = 15,        /* recorded with a cheat on */
    SR_ERROR_TRAP = 16,         /* the game crashed, or passed a limit of its sandbox */
    SR_ERROR_UNSUPPORTED = 17,  /* this game or build cannot do that */
    SR_ERROR_SYSTEM = 18        /* a file, a program or a service of the host failed */
} sr_status;

#define SR_MESSAGE_SIZE 508

/* Functions that take an `sr_error *` fill it when they fail, and accept NULL. */
typedef struct sr_error {
    sr_status status;
    char message[SR_MESSAGE_SIZE]; /* what happened, where, and what to do next */
} sr_error;

/* "ok", "truncated", "wrong_rules" and so on. */
SR_API const char *sr_status_name(sr_status status);

SR_END_DECLS

#endif
