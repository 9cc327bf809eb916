/* The compiler's commands that make one program. */
#ifndef APP_CHECK_RECIPE_H
#define APP_CHECK_RECIPE_H

#include "build/rules.h"
#include "check/ir/instrument.h"
#include "check/programs.h"

typedef enum recipe_stage {
    RECIPE_SHARED, /* the probe and the library, in the cache */
    RECIPE_GAME,   /* to objects, or to IR for the instrumenter */
    RECIPE_INSTRUMENTED,
    RECIPE_LINK,
    RECIPE_STAGE_COUNT
} recipe_stage;

typedef struct recipe {
    program *made;
    char *shared_folder; /* where RECIPE_SHARED writes */
    rule *rules[RECIPE_STAGE_COUNT];
    size_t counts[RECIPE_STAGE_COUNT];
    instrument_job *jobs; /* between RECIPE_GAME and RECIPE_INSTRUMENTED */
    size_t job_count;
} recipe;

/* Also makes the folders, and sets the program's path and objects. Either way, free the recipe. */
bool recipe_write(workshop *shop, program *made, recipe *steps, sr_error *error);
void recipe_free(recipe *steps);

#endif
