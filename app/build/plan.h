/* The commands that compile and link a game's modules. */
#ifndef APP_BUILD_PLAN_H
#define APP_BUILD_PLAN_H

#include "build/build.h"
#include "build/kinds.h"
#include "build/rules.h"
#include "build/survey.h"

typedef struct planned_module {
    build_kind kind;
    bool is_wasm;
    char *file_name;
    const char *linked;
    const char *tool_input; /* made from `linked` before PLAN_TOOL; NULL without a tool */
    const char *made;       /* the output of its last rule */
} planned_module;

/* The rules of a stage do not depend on each other. */
typedef enum plan_stage {
    PLAN_COMPILE,
    PLAN_LINK,
    PLAN_TOOL,
    PLAN_STAGE_COUNT
} plan_stage;

typedef struct build_plan {
    /* Given. */
    const project *game;
    const survey *sources;
    const kind_plan *kind; /* has the SDK, the folder to work in, and the log */
    const words *flags;    /* after the manifest's; may be NULL */
    const char *embedded;  /* the C file of assets and data, or NULL */
    bool is_wasm_only;

    planned_module modules[BUILD_KIND_COUNT];
    size_t module_count;
    rule *rules[PLAN_STAGE_COUNT];
    size_t rule_counts[PLAN_STAGE_COUNT];
} build_plan;

/* Warnings are shown for the first module alone, since the others would repeat them. */
void plan_module(build_plan *plan, build_kind kind);

void build_plan_free(build_plan *plan);

#endif
