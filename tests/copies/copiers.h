/* Ways to pass another's run off as one's own. */
#ifndef TESTS_COPIES_COPIERS_H
#define TESTS_COPIES_COPIERS_H

#include <samerun/run.h>

typedef enum disguise {
    DISGUISE_NONE,
    DISGUISE_ONE_TICK_LATER,
    DISGUISE_SHIFTED,        /* by up to ten seconds later, or one earlier */
    DISGUISE_THIRD_BY_ONE,   /* a third of the moves by a tick, at random */
    DISGUISE_THIRD_BY_FIVE,  /* every third move by up to five, and the whole shifted */
    DISGUISE_SLIGHT,         /* a tenth of the moves by a tick */
    DISGUISE_DRIFTING,       /* one more tick of delay every two seconds or so */
    DISGUISE_ALL_BY_ONE,     /* every move, at random */
    DISGUISE_THINNED,        /* a fifth of the moves left out, and the whole shifted */
    DISGUISE_NOISY,          /* moves added on the last input */
    DISGUISE_OWN_OPENING,    /* the first fifth of the moves far off */
    DISGUISE_CUT_SHORT,      /* shifted, and ended half way */
    DISGUISE_HESITATING,     /* a wait of a few ticks, now and then */
    DISGUISE_EARLY_RELEASES, /* a third of the releases two ticks early, and the whole shifted */
    DISGUISE_BURSTS,         /* runs of five moves, three ticks late, that make up a third */
    DISGUISE_COUNT
} disguise;

extern const char *const disguise_names[DISGUISE_COUNT];

/* A replay with the disguised inputs, to be freed. It is as long as the original, as if the copier
 * had searched until the disguise cost nothing: the hardest case for the original's player. */
sr_bytes disguise_replay(sr_bytes original, disguise how, uint64_t number);

#endif
