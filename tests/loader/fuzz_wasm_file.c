/* No bytes crash the reader of wasm files, and the code that it splits off depends on no data. */
#include "wasm/file.h"

#include <stdlib.h>

/* The exports that every module needs, which a fuzzer would take long to spell. */
static void put_exports(sr_writer *module) {
    sr_writer exports = {0};
    sr_put_u8(&exports, WASM_FUNCTION_COUNT + 1);
    for (int i = 0; i <= WASM_FUNCTION_COUNT; i++) {
        bool is_memory = i == WASM_FUNCTION_COUNT;
        sr_put_text(&exports, is_memory ? "memory" : wasm_function_names[i]);
        sr_put_u8(&exports, is_memory ? 2 : 0);
        sr_put_u8(&exports, i == WASM_ABI_VERSION);
    }
    sr_put_u8(module, 7);
    sr_put_blob(module, exports.data, exports.size);
    sr_writer_free(&exports);
}

static void split_twice(sr_bytes module) {
    sr_writer once = {0};
    sr_writer twice = {0};
    sr_error error;
    if (wasm_file_split(module, &once, &error) &&
        (!wasm_file_split(sr_writer_bytes(&once), &twice, &error) || once.size != twice.size ||
         memcmp(once.data, twice.data, once.size) != 0)) {
        abort();
    }
    /* More data leaves the code as it was. */
    sr_writer larger = {0};
    sr_writer_clear(&twice);
    if (wasm_file_append_data(module, (sr_bytes){(const uint8_t *)"data", 4}, &larger, &error) &&
        (!wasm_file_split(sr_writer_bytes(&larger), &twice, &error) || once.size != twice.size ||
         memcmp(once.data, twice.data, once.size) != 0)) {
        abort();
    }
    sr_writer_free(&larger);
    sr_writer_free(&once);
    sr_writer_free(&twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    split_twice((sr_bytes){data, size});

    /* The same bytes again, after ever more of a good module's start: header, types, functions,
     * memory. */
    static const uint8_t start[] = {0, 'a',  's', 'm',  1, 0,    0,    0, 1, 10,
                                    2, 0x60, 1,   0x7f, 1, 0x7f, 0x60, 0, 1, 0x7f,
                                    3, 3,    2,   0,    1, 5,    3,    1, 0, 1};
    static const size_t lengths[] = {8, 20, 25, sizeof start};
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        sr_writer module = {0};
        sr_put_raw(&module, start, lengths[i]);
        put_exports(&module);
        sr_put_raw(&module, data, size);
        split_twice(sr_writer_bytes(&module));
        sr_writer_free(&module);
    }
    return 0;
}
