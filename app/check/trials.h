/* A trial is one play of a game by one program, and what it reported. */
#ifndef APP_CHECK_TRIALS_H
#define APP_CHECK_TRIALS_H

#include "check/probe/protocol.h"
#include "check/programs.h"
#include "diff/values.h"

/* See probe/protocol.h. No string is NULL. */
typedef struct record {
    sr_probe_tag tag;
    int32_t tick;
    sr_probe_phase phase;
    const char *name;
    uint32_t type;
    uint64_t bits;
    const char *text, *stack;
} record;

typedef struct tick_digest {
    uint64_t state, decisions;
} tick_digest;

typedef struct trial {
    program *built;
    words settings;

    bool is_run;
    bool is_whole;    /* it played as far as it was asked to */
    sr_error failure; /* why not */
    /* digests[i] is from after first_digest + i ticks. */
    tick_digest *digests;
    size_t digest_count;
    uint32_t first_digest;
    record *records;
    size_t record_count;
    value_list values;
    sr_bytes output;
} trial;

/* All zeros is an empty one. */
typedef struct trial_list {
    trial **items;
    size_t count;
} trial_list;

/* Returns the trial of that program and those settings, which is new unless the list has it. Takes
 * the settings. */
trial *trials_add(trial_list *list, program *built, words settings);

/* Builds the programs that are due and runs the new trials, side by side. */
void trials_run(trial_list *list, workshop *shop, const char *doing);
void trials_free(trial_list *list);

/* The first record with that tag, or NULL. */
const record *trial_record(const trial *played, sr_probe_tag tag);

/* The tick that it would have played next; -1 stands for `init`. */
int32_t trial_end_tick(const trial *played);

/* Finds the first tick after which two trials differ. One that broke off differs from one that went
 * on. */
bool trials_part(const trial *a, const trial *b, int32_t *tick);

/* The same for the values that they have compared. */
bool trials_decide_apart(const trial *a, const trial *b, int32_t *tick);

#endif
