/* What `samerun check` and its probe program agree on.
 *
 * The probe is compiled together with a game, and plays it once as its NAME=value arguments say.
 * It writes records to the file `out`, one a line, as fields parted by tabs:
 *
 *     tag, tick, phase, name, type, bits (hex), text, stack
 *
 * A stack is code addresses in hex, innermost first, or one "@line:file". The digest after `init`
 * and after each tick is a shorter line: "#", the digest, and a hash of all that the author's code
 * has compared so far, both in hex. */
#ifndef APP_PROBE_PROTOCOL_H
#define APP_PROBE_PROTOCOL_H

/* Which of the game's functions is running. */
typedef enum sr_probe_phase {
    SR_PROBE_OUTSIDE = 0,
    SR_PROBE_INIT,
    SR_PROBE_STEP,
    SR_PROBE_DRAW,
    SR_PROBE_SAVE,
    SR_PROBE_LOAD
} sr_probe_phase;

typedef enum sr_probe_tag {
    /* The game and the run. */
    SR_PROBE_GAME = 1,   /* name; bits: SR_PROBE_DRAWS and the rest */
    SR_PROBE_PILOT,      /* name */
    SR_PROBE_RESTORED,   /* the first digest is from after `bits` ticks */
    SR_PROBE_VALUE,      /* name, type, bits: the state where the run stopped */
    SR_PROBE_REFUSED,    /* text: the runner's error; bits: its status */
    SR_PROBE_UNVERIFIED, /* text: why */
    SR_PROBE_ENDED_RUN,  /* the game has ended the run */
    SR_PROBE_DONE,       /* bits: how many choices it met of those that it was to vary */
    SR_PROBE_COVERED,    /* bits: a block's id; type: a bit for each phase in which it ran */
    SR_PROBE_ROUTE,      /* text: the settings of a run that reaches new code; bits: its ticks */

    /* With limit=N: the last choice that was varied. */
    SR_PROBE_CHOICE,
    SR_PROBE_CHOICE_USE, /* what made it matter: a tie, or the use of an address */

    /* A traced tick; see trace.c. */
    SR_PROBE_EVENT,       /* name: the path, in a schema; type: the site; bits: the value;
                             text: an sr_probe_action, an sr_probe_memory, the size, the address */
    SR_PROBE_EVENT_STACK, /* of the event that was asked for */
    SR_PROBE_WRITER,      /* of the watched bytes. type: its phase; bits: rises with time;
                             text: its tick, its site, and 1 if it was in another run */
    SR_PROBE_SAVED,       /* bits: SR_PROBE_WAS_READ and SR_PROBE_WAS_KEPT */
    SR_PROBE_HOLE_STORE,  /* name: the struct; type: its size; bits: the offset; text: the path */

    /* What the watchers saw. Where `name` is not explained, it is the function that was called. */
    SR_PROBE_CRASH, /* text; bits: as for SR_PROBE_DONE */
    SR_PROBE_UNDEFINED,
    SR_PROBE_BAD_MEMORY,
    SR_PROBE_CALL, /* text: its name in source; type: the kind of leak; bits: SR_PROBE_CALL_… */
    SR_PROBE_FPU_LEFT, /* bits: sr_fpu_fault */
    SR_PROBE_FPU_USED,
    SR_PROBE_OVERFLOW, /* text: the arguments */
    SR_PROBE_DOMAIN,
    SR_PROBE_BUDGET,      /* name: the stream; text: the counts. The stack is the first draw over */
    SR_PROBE_BUDGET_END,  /* follows it, with the budget's own place */
    SR_PROBE_SAME_STREAM, /* name and text: the two streams; bits: their key */
    SR_PROBE_DRAW_WROTE,  /* name: the field; bits: its offset in the state */
    SR_PROBE_HOLE_CHANGED,
    SR_PROBE_MATCH_FAILED, /* text: why */
    SR_PROBE_ABSORBED      /* name, type, bits; text: the spacing of floats there */
} sr_probe_tag;

enum {
    SR_PROBE_DRAWS = 1,
    SR_PROBE_SAVES = 2,
    SR_PROBE_HAS_SCHEMA = 4,
    SR_PROBE_IS_MEMORY = 8,
    SR_PROBE_IS_NETWORKED = 16
};

enum {
    SR_PROBE_CALL_IS_EXTERNAL = 1,
    SR_PROBE_CALL_IS_VARIED = 2,
    SR_PROBE_CALL_IS_LIBRARYS = 4
};

/* What became of a value in `save`. */
enum {
    SR_PROBE_WAS_READ = 1,
    SR_PROBE_WAS_KEPT = 2
};

typedef enum sr_probe_action {
    SR_PROBE_LOADED,
    SR_PROBE_STORED,
    SR_PROBE_YIELDED,      /* by a call or a comparison */
    SR_PROBE_LOADED_INLINE /* by another's template or inline function, such as a container's */
} sr_probe_action;

typedef enum sr_probe_memory {
    SR_PROBE_IN_STACK,
    SR_PROBE_IN_STATIC,
    SR_PROBE_IN_STATE /* or in the heap */
} sr_probe_memory;

/* ---- What instrumented code passes to the probe ---- */

#define SR_PROBE_ID_BITS 20   /* of a block's or a comparison's id, below its source's number */
#define SR_PROBE_LINE_BITS 18 /* of a site, below a hash of its file */

enum {
    SR_PROBE_READS = 1,
    SR_PROBE_OF_POINTER = 2,
    SR_PROBE_INLINE = 4
};

typedef enum sr_probe_operation {
    SR_PROBE_ADD,
    SR_PROBE_SUBTRACT,
    SR_PROBE_MULTIPLY,
    SR_PROBE_DIVIDE, /* from here on, in libraries' code too */
    SR_PROBE_ROOT,
    SR_PROBE_MODULO,
    SR_PROBE_MINIMUM,
    SR_PROBE_MAXIMUM
} sr_probe_operation;

/* The two values that are hashed with the state. */
#define SR_PROBE_SCORE "(score)"
#define SR_PROBE_ENDED "(ended)"

#endif
