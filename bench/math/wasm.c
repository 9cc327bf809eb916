/* What wasm.mjs calls. */
#include "loops.h"

static const workload *work;

/* The workload's name, or NULL past the last. */
const char *prepare(int index) {
    work = prepare_workload(index);
    return work ? work->name : NULL;
}

/* Returns how many calls it made. */
int run(bool floating) {
    void (*loop)(size_t count) = floating ? work->floating : work->fixed;
    if (!loop) {
        return 0;
    }
    loop(ARGUMENTS);
    return ARGUMENTS;
}
