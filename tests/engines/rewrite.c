/* rewrite settle|track FILE: writes the rewritten module to standard output, for tests that then
 * run it. */
#include "common/file.h"
#include "wasm/settle.h"

#include <stdio.h>

int main(int argc, char **argv) {
    sr_bytes module;
    sr_writer out = {0};
    sr_image image = {0};
    sr_error error = {.message = "usage: rewrite settle|track FILE"};
    bool ok = argc == 3 && file_read(argv[2], SIZE_MAX, &module, &error);
    if (ok) {
        ok = strcmp(argv[1], "settle") == 0 ? wasm_settle(module, &out, &error)
                                            : sr_wasm_track(module, &out, &image, &error);
        file_free(module);
    }
    if (ok) {
        fwrite(out.data, 1, out.size, stdout);
    } else {
        fputs(error.message, stderr);
    }
    sr_image_free(&image);
    sr_writer_free(&out);
    return !ok;
}
