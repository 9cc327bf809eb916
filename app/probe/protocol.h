/* What `samerun check` and its probe program agree on.
 *
 * The probe is compiled together with a game, and plays it once as its NAME=value arguments say.
 * It writes records to the file `out`, one a line, as fields parted by tabs:
 *
 *     tag, tick, phase, name, type, bits (hex), text, stack
 *
 * A stack is code addresses in hex, innermost first, or one "@line:file". The digest after `init`
 * and after each tick is a shorter line: "#", and the digest in hex. */
#ifndef APP_PROBE_PROTOCOL_H
#define APP_PROBE_PROTOCOL_H

/* Which of the game's functions is running. */
typedef enum sr_probe_phase {
    SR_PROBE_OUTSIDE = 0,
    SR_PROBE_INIT,
    SR_PROBE_STEP,
    SR_PROBE_DRAW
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
    SR_PROBE_DONE,

    /* A traced tick. */
    SR_PROBE_STORE,      /* name (empty without a schema), type, bits */
    SR_PROBE_SAME_STORE, /* a store of the value that was there */
    SR_PROBE_HOLE_STORE, /* name: the struct; type: its size; bits: the offset; text: the path */
    SR_PROBE_RANDOM,     /* bits: what a stream gave */
    SR_PROBE_STATIC,     /* a read of a static. name: its address; bits: its value; text: the phase
                            and the address of its last writer */

    /* What the watchers saw. Where `name` is not explained, it is the function that was called. */
    SR_PROBE_CRASH, /* text */
    SR_PROBE_UNDEFINED,
    SR_PROBE_BAD_MEMORY,
    SR_PROBE_CLOCK,
    SR_PROBE_RAND,
    SR_PROBE_ENVIRONMENT,
    SR_PROBE_LIBM,
    SR_PROBE_FPU_LEFT, /* bits: sr_fpu_fault */
    SR_PROBE_FPU_USED,
    SR_PROBE_OVERFLOW, /* text: the arguments */
    SR_PROBE_DOMAIN,
    SR_PROBE_BUDGET,      /* name: the stream; text: the counts. The stack is the first draw over */
    SR_PROBE_BUDGET_END,  /* follows it, with the budget's own place */
    SR_PROBE_SAME_STREAM, /* name and text: the two streams; bits: their key */
    SR_PROBE_DRAW_WROTE,
    SR_PROBE_HOLE_CHANGED,
    SR_PROBE_ABSORBED /* name, type, bits; text: the spacing of floats there */
} sr_probe_tag;

enum {
    SR_PROBE_DRAWS = 1,
    SR_PROBE_SAVES = 2,
    SR_PROBE_HAS_SCHEMA = 4
};

/* The two values that are hashed with the state. */
#define SR_PROBE_SCORE "(score)"
#define SR_PROBE_ENDED "(ended)"

#endif
