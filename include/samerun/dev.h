/* Call-site tracing. In a development build the library tells one thread-local sink about events
 * that are legal but worth knowing of. In any other build all of this compiles away. */
#ifndef SAMERUN_DEV_H
#define SAMERUN_DEV_H

#include <samerun/base.h>

SR_BEGIN_DECLS

/* A place in source code. `file` is NULL where it is unknown. */
typedef struct sr_site {
    const char *file;
    int line;
} sr_site;

/* What happened, and what an event's `values` hold. */
typedef enum sr_dev_kind {
    SR_DEV_OVERFLOW = 1, /* a fixed-point result saturated: the arguments */
    SR_DEV_DOMAIN = 2,   /* x/0, the root of a negative and the like: the arguments */
    SR_DEV_DRAW = 3,     /* a draw from the stream `subject`: its key, its count before, the bits */
    SR_DEV_BUDGET = 4,   /* a draw budget on `subject` was passed: draws allowed, draws made */
    SR_DEV_CLAMP = 5,    /* a clamp, min or max ran: value, lower bound, upper bound */
    SR_DEV_FPU = 6,      /* a changed FPU mode: sr_fpu_fault bits, 1 if the game changed it */
    SR_DEV_FULL = 7      /* a pool, queue or arena had no room: its capacity */
} sr_dev_kind;

typedef struct sr_dev_event {
    sr_dev_kind kind;
    const char *function; /* the library function that was called */
    sr_site site;         /* where it was called */
    const void *subject;
    int64_t values[3];
} sr_dev_event;

typedef void (*sr_dev_sink)(void *user, const sr_dev_event *event);

#if SR_DEV
/* Sends this thread's events to `sink`, or nowhere if it is NULL. A sink that itself clamps or
 * draws would hear of that too, without end. */
SR_API void sr_dev_set_sink(sr_dev_sink sink, void *user);

/* Hands an event to this thread's sink. */
SR_API void sr_dev_report(const sr_dev_event *event);

/* Reports an event as coming from the traced call in progress (see detail/trace.h). Outside one it
 * is put down to `function`, at an unknown site. */
SR_API void sr_dev_note(sr_dev_kind kind, const char *function, const void *subject, int64_t first,
                        int64_t second, int64_t third);

/* sr_dev_note from the enclosing function. Other builds do not evaluate the arguments. */
#define SR_DEV_NOTE(kind, subject, first, second, third)                                           \
    sr_dev_note(kind, __func__, subject, first, second, third)
#else
#define SR_DEV_NOTE(kind, subject, first, second, third) ((void)0)
#endif

SR_END_DECLS

#endif
