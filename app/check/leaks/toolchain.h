/* The compilers, and the ways in which a game is built with them. */
#ifndef APP_CHECK_LEAKS_TOOLCHAIN_H
#define APP_CHECK_LEAKS_TOOLCHAIN_H

#include "common/words.h"

/* Commands and flags are words parted by spaces. */
typedef struct toolchain {
    const char *cc, *cxx;
    bool is_clang;
    const char *flags, *link_flags;
    const char *runner; /* the emulator, or NULL */
    const char *suffix; /* of a program's name */
    const char *needs;  /* programs, and absolute paths of files */
    const char *packages;
} toolchain;

typedef enum variant_style {
    /* The SDK's development library, and the probe's stand-ins for clock, heap and the rest. */
    VARIANT_SHIMMED,
    /* The same, with the sanitizers' heap. */
    VARIANT_SANITIZED,
    /* As a game is shipped. The library is compiled in the same way, and nothing stands in. */
    VARIANT_PORTABLE,
    /* What `samerun build` makes. */
    VARIANT_WASM
} variant_style;

typedef struct variant {
    const char *name;
    variant_style style;
    const toolchain *tools;
    const char *flags;
    const char *game_flags; /* for the game's own sources alone */
    bool is_release;        /* of a shimmed variant: the game is compiled without SR_DEV */
    bool needs_optimiser;   /* a traced build keeps it; any other is at -O0 */
    bool needs_x86, needs_fma;
    /* Differs from variant_clang as this does from the reference, and is traced in its place. */
    const struct variant *traced_as;
} variant;

/* Every other variant differs from this, or from variant_clang, in one thing. */
extern const variant variant_reference;
extern const variant variant_clang, variant_sanitized, variant_unoptimised, variant_optimised,
    variant_raw_locals, variant_patterned_locals, variant_other_char, variant_x87, variant_fused,
    variant_fused_by_source, variant_quad_long_double, variant_release, variant_wasm;

/* The matrix, but for wasm. */
extern const variant matrix_gcc_o0, matrix_gcc_o2, matrix_gcc_o3_fma, matrix_clang_o0,
    matrix_clang_o2, matrix_clang_o3_fma, matrix_i686, matrix_aarch64, matrix_armhf, matrix_riscv64,
    matrix_s390x, matrix_windows;

/* Whether this machine can build and run the variant. If not, the error says what to install. */
bool variant_is_available(const variant *way, sr_error *error);

/* Adds the words of a text in which spaces part them. It may be empty or NULL. */
void words_add_split(words *list, const char *text);

#endif
