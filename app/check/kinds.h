/* The kinds of leak, each with its cure. docs/leaks.md has a section for each. */
#ifndef APP_CHECK_KINDS_H
#define APP_CHECK_KINDS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum leak_kind {
    LEAK_SCREEN,
    LEAK_FRAME_RATE,
    LEAK_DRAW,
    LEAK_DRAW_WRITES_STATE,
    LEAK_STATIC,
    LEAK_OUTSIDE_SCHEMA,
    LEAK_DEAD_ELEMENT,
    LEAK_SAVE_LOAD,
    LEAK_UNINITIALISED,
    LEAK_ADDRESS,
    LEAK_SORT_ORDER,
    LEAK_CLOCK,
    LEAK_RAND,
    LEAK_ENVIRONMENT,
    LEAK_LIBM,
    LEAK_FPU_MODE,
    LEAK_FMA,
    LEAK_X87,
    LEAK_NAN_SIGN,
    LEAK_ZERO_SIGN,
    LEAK_ABSORBED,
    LEAK_EVALUATION_ORDER,
    LEAK_CHAR_SIGN,
    LEAK_TYPE_WIDTH,
    LEAK_BYTE_ORDER,
    LEAK_SIGNED_OVERFLOW,
    LEAK_UNDEFINED,
    LEAK_CXX_LIBRARY,
    LEAK_COMPILER,
    LEAK_DEV_BUILD,
    LEAK_DRAW_BUDGET,
    LEAK_SAME_STREAM,
    LEAK_FX_OVERFLOW,
    LEAK_FX_DOMAIN,
    LEAK_RECURSION,
    LEAK_CRASH,
    LEAK_UNSTABLE,
    LEAK_NETWORK,
    LEAK_REPLAY,
    LEAK_UNEXPLAINED,
    LEAK_KIND_COUNT
} leak_kind;

/* A set of kinds. */
typedef uint64_t leak_kinds;
#define KIND(name) (UINT64_C(1) << LEAK_##name)

const char *leak_kind_name(leak_kind kind);
const char *leak_kind_summary(leak_kind kind);
const char *leak_kind_cure(leak_kind kind);
bool leak_kind_parse(const char *name, leak_kind *kind);

#endif
