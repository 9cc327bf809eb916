/* Which calls from `init` and `step` leave the game, or give each vendor's own result. */
#ifndef APP_CHECK_CALLS_H
#define APP_CHECK_CALLS_H

#include "check/kinds.h"

typedef struct call_class {
    leak_kind kind;
    const char *shown; /* the name as it is written in source */
    bool is_varied;    /* a probe changes its answers, and so can tell whether they matter */
} call_class;

/* For a function that a source file declares and does not define. Returns false if its result
 * depends on its arguments alone, or if it only prints. Any that is not known to be so leaves the
 * game. */
bool calls_classify_external(const char *symbol, call_class *found);

/* The same for the templates of the C++ library. */
bool calls_classify_template(const char *symbol, call_class *found);

#endif
