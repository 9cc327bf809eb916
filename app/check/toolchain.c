#include "check/toolchain.h"

#include "common/process.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#if defined(__x86_64__)
#define IS_X86 true
#define HAS_FMA __builtin_cpu_supports("fma")
#define FMA_FLAG " -mfma"
#define MS_BIT_FIELDS " -mms-bitfields"
#else
#define IS_X86 false
#define HAS_FMA true
#define FMA_FLAG ""
#define MS_BIT_FIELDS ""
#endif

#if CHAR_MIN < 0
#define OTHER_CHAR "-funsigned-char"
#else
#define OTHER_CHAR "-fsigned-char"
#endif

/* Locals that are never set then read the same in every play, and upset no other probe. */
#define ZEROED_LOCALS "-ftrivial-auto-var-init=zero"
#define PATTERNED_LOCALS "-ftrivial-auto-var-init=pattern"

/* Programs are not position-independent, so that an address in one is an address in its file. */
#define NATIVE(compiler, cxx_compiler)                                                             \
    .cc = (compiler), .cxx = (cxx_compiler), .flags = "-fno-pie",                                  \
    .link_flags = "-no-pie -fuse-ld=lld", .suffix = "", .needs = compiler " ld.lld",               \
    .packages = compiler " lld"
static const toolchain gcc = {NATIVE("gcc", "g++")};
static const toolchain clang = {NATIVE("clang", "clang++"), .is_clang = true};

#define CROSS(triple, cpu, debian, link, linker, linker_package)                                   \
    {                                                                                              \
        .cc = "clang --target=" triple, .cxx = "clang++ --target=" triple, .is_clang = true,       \
        .flags = "-fno-pie", .link_flags = "-static" link, .runner = "qemu-" cpu, .suffix = "",    \
        .needs = "clang qemu-" cpu " " linker " /usr/" triple "/lib/libc.a "                       \
                 "/usr/lib/gcc-cross/" triple,                                                     \
        .packages = "clang qemu-user " linker_package " libc6-dev-" debian                         \
                    "-cross libgcc-12-dev-" debian "-cross",                                       \
    }
#define WITH_LLD(triple, cpu, debian) CROSS(triple, cpu, debian, " -fuse-ld=lld", "ld.lld", "lld")
#define WITH_BINUTILS(triple, cpu) CROSS(triple, cpu, cpu, "", triple "-ld", "binutils-" triple)

static const toolchain i686 = WITH_LLD("i686-linux-gnu", "i386", "i386");
static const toolchain aarch64 = WITH_LLD("aarch64-linux-gnu", "aarch64", "arm64");
static const toolchain armhf = WITH_LLD("arm-linux-gnueabihf", "arm", "armhf");
static const toolchain riscv64 = WITH_BINUTILS("riscv64-linux-gnu", "riscv64");
static const toolchain s390x = WITH_BINUTILS("s390x-linux-gnu", "s390x");

static const toolchain mingw = {
    .cc = "x86_64-w64-mingw32-gcc",
    .cxx = "x86_64-w64-mingw32-g++",
    .link_flags = "-static -Wl,--disable-dynamicbase,--stack,8388608",
    .runner = "wine",
    .suffix = ".exe",
    .needs = "x86_64-w64-mingw32-gcc wine",
    .packages = "gcc-mingw-w64-x86-64-win32 wine wine64",
};

static const toolchain wasm = {
    .needs = "clang wasm-ld wasm2c",
    .packages = "clang lld wasi-libc libclang-rt-dev-wasm32 wabt",
};

#define SHIMMED(variant_name, compiler, level, extra)                                              \
    .name = (variant_name), .tools = &(compiler), .flags = (level), .game_flags = (extra)

/* The author's code is not optimised, so that it compiles fast and each line is itself. The
 * instrumenter makes its multiply-adds and unset locals the probe's to decide. */
#define INSTRUMENTED(variant_name, extra)                                                          \
    SHIMMED(variant_name, clang, "-O1", PATTERNED_LOCALS " -ffp-contract=on" extra),               \
        .own_flags = "-O0", .watches = true

const variant variant_reference = {INSTRUMENTED("reference", "")};
const variant variant_other_char = {INSTRUMENTED("other-char", " " OTHER_CHAR)};
const variant variant_ms_bit_fields = {INSTRUMENTED("bit-fields", MS_BIT_FIELDS),
                                       .needs_x86 = true};
const variant variant_release = {INSTRUMENTED("release", ""), .is_release = true};
const variant variant_kit = {SHIMMED("kit", gcc, "-O2 -fno-math-errno", NULL)};
const variant variant_clang = {SHIMMED("clang", clang, "-O2", PATTERNED_LOCALS)};
const variant variant_unoptimised = {SHIMMED("unoptimised", gcc, "-O0", ZEROED_LOCALS)};
const variant variant_optimised = {SHIMMED("optimised", gcc, "-O2", ZEROED_LOCALS)};
const variant variant_with_types = {SHIMMED("with-types", gcc, "-O0", "-g2")};
const variant variant_fused = {SHIMMED("fused", gcc, "-O2", ZEROED_LOCALS), .fuses = true,
                               .needs_fma = true};
const variant variant_all_changed = {
    SHIMMED("all-changed", gcc, "-O2", ZEROED_LOCALS " " OTHER_CHAR MS_BIT_FIELDS),
    .is_release = true, .fuses = true};
/* With SSE3 gcc also converts to integers on the x87, as it does on a 32-bit machine. */
const variant variant_x87 = {SHIMMED("x87", gcc, "-O1", ZEROED_LOCALS " -mfpmath=387 -msse3"),
                             .needs_x86 = true};
const variant variant_quad_long_double = {
    SHIMMED("quad-long-double", gcc, "-O1", ZEROED_LOCALS " -mlong-double-128"), .needs_x86 = true};
const variant variant_sanitized = {"sanitized", VARIANT_SANITIZED, &clang,
                                   .flags = "-O1 -fsanitize=address,undefined", .own_flags = "-O0"};

#define PORTABLE(variant_name, compiler, level)                                                    \
    .name = (variant_name), .style = VARIANT_PORTABLE, .tools = &(compiler), .flags = (level)
#define CONTRACTED .game_flags = "-ffp-contract=fast", .needs_optimiser = true, .needs_fma = true

/* Has the type sizes of wasm. */
const variant variant_32_bit = {PORTABLE("32-bit", i686, "-O0 -msse2 -mfpmath=sse")};
const variant variant_wasm = {"wasm", VARIANT_WASM, &wasm, .is_release = true};
const variant variant_wasm_tracked = {"wasm", VARIANT_WASM, &wasm, .is_release = true,
                                      .is_tracked = true};
const variant variant_wasm_dev = {"wasm-dev", VARIANT_WASM, .tools = &wasm};

const variant matrix_gcc_o0 = {PORTABLE("gcc-O0", gcc, "-O0")};
const variant matrix_gcc_o2 = {PORTABLE("gcc-O2", gcc, "-O2"), .needs_optimiser = true};
const variant matrix_gcc_o3_fma = {PORTABLE("gcc-O3-fma", gcc, "-O3" FMA_FLAG), CONTRACTED};
const variant matrix_clang_o0 = {PORTABLE("clang-O0", clang, "-O0")};
const variant matrix_clang_o2 = {PORTABLE("clang-O2", clang, "-O2"), .needs_optimiser = true};
const variant matrix_clang_o3_fma = {PORTABLE("clang-O3-fma", clang, "-O3" FMA_FLAG), CONTRACTED};
const variant matrix_i686 = {PORTABLE("i686", i686, "-O2 -march=i686 -mno-sse")};
const variant matrix_aarch64 = {PORTABLE("aarch64", aarch64, "-O2")};
const variant matrix_armhf = {PORTABLE("armhf", armhf, "-O2")};
const variant matrix_riscv64 = {PORTABLE("riscv64", riscv64, "-O2")};
const variant matrix_s390x = {PORTABLE("s390x", s390x, "-O2")};
const variant matrix_windows = {PORTABLE("windows", mingw, "-O2"), .needs_x86 = true};

void words_add_split(words *list, const char *text) {
    if (text && *text) {
        words_split(list, text, ' ');
    }
}

const char *toolchain_fusing_flags(void) {
    return HAS_FMA ? "-ffp-contract=fast" FMA_FLAG : "";
}

bool variant_is_available(const variant *way, sr_error *error) {
    if (way->needs_x86 && !IS_X86) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED, "it needs an x86-64 machine");
    }
    if (way->needs_fma && !HAS_FMA) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED, "this CPU has no fused multiply-add");
    }
    words needs = {0};
    words_add_split(&needs, way->tools->needs);
    bool ok = true;
    for (size_t i = 0; ok && i < needs.count; i++) {
        const char *need = needs.items[i];
        ok = (need[0] == '/' ? access(need, F_OK) == 0 : process_exists(need)) ||
             sr_fail(error, SR_ERROR_SYSTEM, "there is no %s. On Debian: apt install %s", need,
                     way->tools->packages);
    }
    words_free(&needs);
    return ok;
}
