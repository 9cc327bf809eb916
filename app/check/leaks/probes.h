/* The probes: each is two ways to play a run that must agree, or one way that watches the game. */
#ifndef APP_CHECK_LEAKS_PROBES_H
#define APP_CHECK_LEAKS_PROBES_H

#include "check/leaks/kinds.h"
#include "check/leaks/toolchain.h"

/* Settings are those of app/probe, parted by spaces. These values stand for files: $other (another
 * run's replay), $early and $late (the reference's snapshots) and $locale. "$live" plays the run as
 * it was recorded, and not from its replay. */
typedef struct side {
    const variant *way;
    const char *settings;
    const char *condition; /* finishes "x is 5 …" */
} side;

enum {
    NEEDS_DRAW = 1,
    NEEDS_SNAPSHOTS = 2,
    NEEDS_SCHEMA = 4,
    NEEDS_PILOT = 8,
    NEEDS_GIVEN_REPLAY = 16,
    IN_MATRIX = 32,
    ONLY_MATRIX = 64,
    /* No build that Samerun makes is like this. A game with floats in its state has chosen to rely
     * on that, and is only warned. */
    FLOATS_MAY_DIFFER = 128
};

typedef struct probe {
    const char *name;
    side tried;
    side base;      /* all zeros for a probe that watches */
    leak_kind kind; /* what a difference means */
    unsigned flags;
    uint32_t max_ticks; /* for the slow ones, of each run; 0 for all */

    /* A leak of these kinds, found earlier, is taken as the cause of a difference. Where it was
     * only a warning, it counts only if the probe `confirms` it, and then becomes a leak. */
    leak_kinds explained_by, confirms;

    /* This one runs only to find out why the later probe of that name differs. */
    const char *narrows;
} probe;

/* In the order in which they are judged, from the plainest cause on. It ends with a NULL name. */
extern const probe probes[];

extern const side side_reference;

const probe *probe_find(const char *name);

#endif
