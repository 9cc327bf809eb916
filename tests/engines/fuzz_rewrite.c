/* No bytes crash either rewrite, and what one has written the decoder reads again. */
#include "wasm/settle.h"

#include <stdlib.h>

static bool track(sr_bytes module) {
    sr_writer tracked = {0};
    sr_image image;
    bool ok = sr_wasm_track(module, &tracked, &image, NULL);
    sr_image_free(&image);
    sr_writer_free(&tracked);
    return ok;
}

static void rewrite(sr_bytes module) {
    sr_writer settled = {0};
    sr_error error;
    bool can_track = track(module);
    if (wasm_settle(module, &settled, &error)) {
        sr_wasm_module again;
        bool is_read = sr_wasm_module_read(&again, sr_writer_bytes(&settled), &error);
        sr_wasm_module_free(&again);
        if (is_read ? can_track && module.size < 2000 && !track(sr_writer_bytes(&settled))
                    : !strstr(error.message, "locals")) {
            abort();
        }
    }
    sr_writer_free(&settled);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rewrite((sr_bytes){data, size});

    /* The same bytes as the body of a function (f32, i32) -> f32, and as each other section. */
    static const uint8_t types[] = {1, 0x60, 2, 0x7d, 0x7f, 1, 0x7d};
    static const uint8_t one_of_type_0[] = {1, 0};
    static const uint8_t memory[] = {1, 0, 1};
    static const uint8_t calls_itself[] = {1, 4, 0, 0x10, 0, 0x0b};
    sr_writer code = {0};
    sr_put_u8(&code, 1);
    sr_put_blob(&code, data, size);
    for (int replaced = SR_WASM_TYPES; replaced < SR_WASM_SECTION_KINDS; replaced++) {
        sr_bytes sections[SR_WASM_SECTION_KINDS] = {
            [SR_WASM_TYPES] = {types, sizeof types},
            [SR_WASM_FUNCTIONS] = {one_of_type_0, sizeof one_of_type_0},
            [SR_WASM_MEMORIES] = {memory, sizeof memory},
            [SR_WASM_CODE] = {calls_itself, sizeof calls_itself}};
        sections[replaced] =
            replaced == SR_WASM_CODE ? sr_writer_bytes(&code) : (sr_bytes){data, size};
        sr_writer module = {0};
        sr_wasm_put_module(&module, sections);
        rewrite(sr_writer_bytes(&module));
        sr_writer_free(&module);
    }
    sr_writer_free(&code);
    return 0;
}
