/* The probes: each is two ways to play a run that must agree, or one way that watches the game. */
#ifndef APP_CHECK_PROBES_H
#define APP_CHECK_PROBES_H

#include "check/kinds.h"
#include "check/toolchain.h"

/* Settings are those of app/check/probe, parted by spaces. These values stand for files: $other
 * (another run's replay), $early and $late (the reference's snapshots) and $locale. "$live" plays
 * the run as it was recorded, and not from its replay. */
typedef struct probe_side {
    const variant *way;
    const char *settings;
    const char *condition; /* finishes "x is 5 …" */
} probe_side;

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
    FLOATS_MAY_DIFFER = 128,
    ONLY_WARNS = 256,
    /* It applies to a game that runs only as wasm too. There each run has a memory of its own,
     * which is restored whole, also after `draw`: so history, snapshots and screens cannot matter.
     */
    IN_MODULES = 512,
    COMPARES_DECISIONS = 1024, /* a difference in what the game compares is one too */
    /* It makes all the changes of its members at once. They are played only where it differs. */
    IS_GROUP = 2048,
    NEEDS_FLOATS = 4096,
    NEEDS_LIBRARY_FUSING = 8192,
    NEEDS_NETWORK = 16384,  /* the game has several players, or takes chance from a server */
    ASKS_ABOUT_HOST = 32768 /* only a module can: whether the run is shown, or heard */
};

typedef struct probe {
    const char *name;
    probe_side tried;
    probe_side base; /* all zeros for a probe that watches */
    leak_kind kind;  /* what a difference means */
    unsigned flags;
    const char *group;

    /* The reference's choice (probe/shims/choices.h) among which the cause is to be sought. */
    const char *choice;

    /* A leak of these kinds, found earlier, is taken as the cause of a difference. Where it was
     * only a warning, it counts only if the probe `confirms` it, and then becomes a leak. */
    leak_kinds explained_by, confirms;

    /* This one runs only to find out why the later probe of that name differs. */
    const char *narrows;
} probe;

/* In the order in which they are judged, from the plainest cause on. It ends with a NULL name. */
extern const probe probes[];

extern const probe_side side_reference;

const probe *probe_find(const char *name);

#endif
