/* What wasm.mjs calls. */
#include "loops.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

static const workload *work;

/* The workload's name, or NULL past the last. */
const char *EXPORT(prepare)(int index) {
    work = prepare_workload(index);
    return work ? work->name : NULL;
}

/* Returns how many calls it made. */
int EXPORT(run)(bool floating) {
    void (*loop)(size_t count) = floating ? work->floating : work->fixed;
    if (!loop) {
        return 0;
    }
    loop(ARGUMENTS);
    return ARGUMENTS;
}
