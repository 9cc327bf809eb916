#include "toy.h"

#include "state/layout.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sr_run *run;
    static sr_layout layout;
    if (!run) {
        run = toy_start(1, 100, (sr_run_desc){0});
        sr_layout_build(&layout, SR_SCHEMA_OF(toy), NULL);
    }
    sr_run_restore(run, data, size, NULL);

    /* The body by itself, which the checksums hide from a fuzzer: what loads must save again. */
    toy state = {0};
    sr_writer saved = {0};
    if (sr_layout_load(&layout, &state, (sr_bytes){data, size}) &&
        (!sr_layout_save(&layout, &state, &saved, NULL) || saved.size != size)) {
        abort();
    }
    sr_writer_free(&saved);
    return 0;
}
