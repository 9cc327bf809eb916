/* The compilers, and the ways in which a game is built with them. */
#ifndef APP_CHECK_TOOLCHAIN_H
#define APP_CHECK_TOOLCHAIN_H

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
    const char *game_flags; /* for the game's sources, and not Samerun's */
    const char *own_flags;  /* after those, for the author's sources and not a library's */
    bool watches;           /* it is instrumented, so that the probe can vary its choices */
    bool is_release;        /* of a shimmed or wasm variant: it is compiled without SR_DEV */
    bool needs_optimiser;   /* a traced build keeps it; any other is at -O0 */
    bool fuses;             /* in the author's sources, if this CPU can */
    bool is_tracked;        /* a module that can also draw and save, and is slower for it */
    bool needs_x86, needs_fma;
} variant;

extern const variant variant_reference;
extern const variant variant_kit; /* compiles the probe for every native variant */
extern const variant variant_sanitized, variant_all_changed, variant_unoptimised, variant_optimised,
    variant_clang, variant_other_char, variant_ms_bit_fields, variant_x87, variant_fused,
    variant_quad_long_double, variant_release, variant_32_bit, variant_with_types, variant_wasm,
    variant_wasm_tracked, variant_wasm_dev;

/* The matrix, but for wasm. */
extern const variant matrix_gcc_o0, matrix_gcc_o2, matrix_gcc_o3_fma, matrix_clang_o0,
    matrix_clang_o2, matrix_clang_o3_fma, matrix_i686, matrix_aarch64, matrix_armhf, matrix_riscv64,
    matrix_s390x, matrix_windows;

const char *toolchain_fusing_flags(void);

/* Whether this machine can build and run the variant. If not, the error says what to install. */
bool variant_is_available(const variant *way, sr_error *error);

/* Adds the words of a text in which spaces part them. It may be empty or NULL. */
void words_add_split(words *list, const char *text);

#endif
