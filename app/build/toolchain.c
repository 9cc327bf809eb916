#include "build/toolchain.h"

#include "common/process.h"

void toolchain_add_native(bool cxx, words *argv) {
    const char *chosen = process_setting(cxx ? "CXX" : "CC");
    size_t count_before = argv->count;
    words parts = {0};
    words_split(&parts, chosen ? chosen : "", ' ');
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i][0]) {
            words_add(argv, "%s", parts.items[i]);
        }
    }
    words_free(&parts);
    if (argv->count == count_before) {
        words_add(argv, "%s", cxx ? "c++" : "cc");
    }
}

void toolchain_add_wasm(const char *sdk, bool cxx, words *argv) {
    const char *chosen = process_setting("SAMERUN_WASM_CC");
    if (!chosen) {
        chosen = !process_exists("clang") && process_exists("zig") ? "zig" : "clang";
    }
    if (strcmp(chosen, "zig") == 0 && process_exists("zig")) {
        words_add(argv, "%s/lib/wasm/zig-cc", sdk);
    } else {
        words_add(argv, "%s", chosen);
    }
    if (cxx) {
        words_add(argv, "--driver-mode=g++");
    }
}
