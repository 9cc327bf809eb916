#include "check/probes.h"

#include <string.h>

/* The rate shares no period with common tick rates, so that the blend factor varies. A title screen
 * comes first, so that `init` too runs after something has been drawn. */
#define DRAWN "title=1 fps=23 screen=1280x720"

#define OTHER_GARBAGE "heap,scratch,locals,other-garbage"

#define AS_REFERENCE(settings, condition)                                                          \
    { &variant_reference, settings, condition }
#define REFERENCE(condition) AS_REFERENCE("watch=1", condition)
#define VARIED(choice, condition) AS_REFERENCE("vary=" choice, condition)
#define USUALLY_DRAWN(condition) AS_REFERENCE(DRAWN " watch=1", condition)
#define STRAIGHT REFERENCE("when played straight through")
#define NATIVE REFERENCE("in the native build")
#define AT_FIRST REFERENCE("at first")

#define AMBIENT (KIND(CLOCK) | KIND(RAND) | KIND(ENVIRONMENT))
#define DRAWING                                                                                    \
    (KIND(DRAW_WRITES_STATE) | KIND(SCREEN) | KIND(FRAME_RATE) | KIND(FPU_MODE) | KIND(STATIC))
#define UNSAVED (KIND(OUTSIDE_SCHEMA) | KIND(DEAD_ELEMENT) | KIND(SAVE_LOAD) | KIND(STATIC))
#define ANY_BUILD                                                                                  \
    (KIND(SIGNED_OVERFLOW) | KIND(UNDEFINED) | KIND(UNINITIALISED) | KIND(COMPILER) |              \
     KIND(FPU_MODE) | KIND(EVALUATION_ORDER) | KIND(NAN_SIGN) | KIND(ZERO_SIGN))
#define WITHOUT_SHIMS                                                                              \
    (ANY_BUILD | AMBIENT | KIND(LIBM) | KIND(SORT_ORDER) | KIND(DEV_BUILD) |                       \
     KIND(OUTSIDE_SCHEMA) | KIND(CXX_LIBRARY))

#define CHOICE(name_, choice_, condition, usual, kind_)                                            \
    name_, VARIED(choice_, condition), REFERENCE(usual), kind_, .group = "machine",                \
                                                                .choice = choice_
#define UNSET(name_, condition)                                                                    \
    {                                                                                              \
        CHOICE(name_, name_, condition, "with zeros", LEAK_UNINITIALISED),                         \
            .flags = COMPARES_DECISIONS, .explained_by = KIND(UNDEFINED)                           \
    }
#define IN_FRAMES(name_, settings, condition, usual, kind_, group_)                                \
    {                                                                                              \
        name_, AS_REFERENCE(DRAWN " " settings, condition), USUALLY_DRAWN(usual), kind_,           \
            NEEDS_DRAW, group_,                                                                    \
            .explained_by = (DRAWING & ~(KIND(SCREEN) | KIND(FRAME_RATE))) | (leak_kinds)1         \
                                                                                 << (kind_)        \
    }
#define GROUP(name_, way, settings, condition, usual, more_flags, explained)                       \
    {                                                                                              \
        name_, {&(way), settings, condition}, usual, LEAK_UNEXPLAINED, IS_GROUP | (more_flags),    \
            .explained_by = (explained)                                                            \
    }
#define ROW(row, way, row_kind, confirmed)                                                         \
    {                                                                                              \
        row, {&(way), "", "on " row}, NATIVE, row_kind, IN_MATRIX | ONLY_MATRIX,                   \
            .explained_by = WITHOUT_SHIMS, .confirms = (confirmed)                                 \
    }

const probe_side side_reference = REFERENCE("");

// clang-format off
const probe probes[] = {
    {"sanitizers", {&variant_sanitized, DRAWN " fps=7", "under ASan and UBSan"}, .flags = 0},
    {"watch", REFERENCE("watching calls, streams, budgets and floats"), .flags = IN_MODULES},
    {"watch-draw", USUALLY_DRAWN("watching draw"), .flags = NEEDS_DRAW | IN_MODULES},

    {"again", AS_REFERENCE("again=1", "in another process"), REFERENCE("in one process"),
     LEAK_UNSTABLE, .group = "machine", .confirms = AMBIENT},
    {CHOICE("addresses", "addresses", "at other addresses", "at first", LEAK_ADDRESS),
     .explained_by = KIND(UNDEFINED)},
    {"clock", VARIED("clock", "on a slower machine on another day"), AT_FIRST, LEAK_CLOCK,
     .group = "machine", .confirms = KIND(CLOCK)},
    {"rand", VARIED("rand", "when rand gives other numbers"), AT_FIRST, LEAK_RAND,
     .group = "machine", .confirms = KIND(RAND)},
    {"environment", VARIED("environment", "with variables set, at UTC+14"),
     REFERENCE("in an empty environment, at UTC"), LEAK_ENVIRONMENT, .group = "machine",
     .confirms = KIND(ENVIRONMENT)},
    {"locale", AS_REFERENCE("locale=$locale", "with a decimal comma"), REFERENCE("in the C locale"),
     LEAK_ENVIRONMENT, .group = "machine"},
    {CHOICE("ties", "ties", "with a sort that reverses ties", "at first", LEAK_SORT_ORDER)},
    {"hash-order", VARIED("hash-order", "with hash tables in another order"), AT_FIRST,
     LEAK_CXX_LIBRARY, .group = "machine", .confirms = KIND(CXX_LIBRARY)},
    UNSET("heap", "with garbage in the heap"),
    UNSET("scratch", "with garbage in the scratch arena"),
    UNSET("locals", "with garbage in unset locals"),
    {"stack", VARIED("stack", "with garbage on the stack"), AT_FIRST, LEAK_UNINITIALISED,
     .group = "machine", .explained_by = KIND(UNDEFINED) | KIND(UNINITIALISED)},
    {"padding", VARIED("padding", "with garbage between the schema's fields"), AT_FIRST,
     LEAK_OUTSIDE_SCHEMA, NEEDS_SCHEMA, "machine", .confirms = KIND(OUTSIDE_SCHEMA)},
    {"dead-elements", VARIED("dead-elements", "with dead elements zeroed"), AT_FIRST,
     LEAK_DEAD_ELEMENT, NEEDS_SCHEMA, .group = "machine"},
    {"fpu", VARIED("fpu", "with the FPU's mode changed between ticks"),
     REFERENCE("in the default mode"), LEAK_FPU_MODE, .group = "machine", .confirms = KIND(FPU_MODE)},
    {CHOICE("operands", "operands", "from right to left", "from left to right",
            LEAK_EVALUATION_ORDER)},
    {CHOICE("fma-in-source", "fusing", "fused, as on ARM", "unfused", LEAK_FMA)},
    {CHOICE("nan", "nan", "with the other sign", "with this CPU's NaN", LEAK_NAN_SIGN)},
    {CHOICE("zero", "zero", "with the other zero", "at first", LEAK_ZERO_SIGN)},
    GROUP("machine", variant_reference,
          "locale=$locale vary=addresses,clock,rand,environment,ties,hash-order,heap,scratch,"
          "locals,stack,padding,dead-elements,fpu,operands,fusing,nan,zero",
          "with all of those changed", AT_FIRST, COMPARES_DECISIONS, 0),
    {"unset-bits", VARIED(OTHER_GARBAGE, "with other garbage in unset memory"), REFERENCE("with zeros"),
     LEAK_UNINITIALISED, COMPARES_DECISIONS, .choice = OTHER_GARBAGE,
     .explained_by = KIND(UNDEFINED) | KIND(UNINITIALISED)},
    {"fma-in-library", VARIED("library-fusing", "fused, as on ARM"), REFERENCE("unfused"), LEAK_FMA,
     ONLY_WARNS | NEEDS_LIBRARY_FUSING, .choice = "library-fusing"},

    {"second-run", AS_REFERENCE("before=$other", "after another run"),
     REFERENCE("in a process's first run"), LEAK_STATIC, .group = "history",
     .explained_by = KIND(STATIC)},
    {"retry", AS_REFERENCE("retry=1", "when played again"), REFERENCE("in a process's first run"),
     LEAK_STATIC, .group = "history", .explained_by = KIND(STATIC)},
    {"interleaved", AS_REFERENCE("beside=$other", "beside another run"), REFERENCE("alone"),
     LEAK_STATIC, .group = "history", .explained_by = KIND(STATIC)},
    GROUP("history", variant_reference, "before=$other retry=1 beside=$other",
          "after and beside other runs", REFERENCE("alone"), 0, 0),
    {"restore", AS_REFERENCE("resave=1", "when saved and restored every tick"), STRAIGHT,
     LEAK_SAVE_LOAD, NEEDS_SNAPSHOTS, .explained_by = UNSAVED, .narrows = "rollback"},
    {"rollback", AS_REFERENCE("rollback=1", "when each tick is rolled back and run again"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"mispredict", AS_REFERENCE("rollback=1 guess=$other", "after a wrong guess of the inputs"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS | NEEDS_NETWORK | IN_MODULES, .explained_by = UNSAVED},
    {"fresh-process", AS_REFERENCE("restore=$early", "when restored into a fresh process"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"fresh-process-late", AS_REFERENCE("restore=$late", "when restored into a fresh process"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"pilot", AS_REFERENCE("$live", "while the pilot flies"), REFERENCE("in its replay"),
     LEAK_DEV_BUILD, .flags = NEEDS_PILOT | IN_MODULES},

    IN_FRAMES("tall-screen", "screen=390x844", "on a 390x844 screen", "on a 1280x720 screen",
              LEAK_SCREEN, "phone"),
    IN_FRAMES("wide-screen", "screen=3440x1440", "on a 3440x1440 screen", "on a 1280x720 screen",
              LEAK_SCREEN, "monitor"),
    IN_FRAMES("slow-frames", "fps=12", "at 12 fps", "at 23 fps", LEAK_FRAME_RATE, "phone"),
    IN_FRAMES("fast-frames", "fps=71", "at 71 fps", "at 23 fps", LEAK_FRAME_RATE, "monitor"),
    IN_FRAMES("jitter", "fps=71 jitter=95", "with uneven frames", "with even frames",
              LEAK_FRAME_RATE, "monitor"),
    GROUP("phone", variant_reference, DRAWN " screen=390x844 fps=12", "on a slow phone",
          USUALLY_DRAWN("on a 1280x720 screen"), NEEDS_DRAW, DRAWING),
    GROUP("monitor", variant_reference, DRAWN " screen=3440x1440 fps=71 jitter=95",
          "on a wide, fast monitor", USUALLY_DRAWN("on a 1280x720 screen"), NEEDS_DRAW,
          DRAWING),
    {"seat", AS_REFERENCE(DRAWN " seat=1", "on the second player's screen"),
     AS_REFERENCE(DRAWN " seat=0", "on the first player's"), LEAK_DRAW, NEEDS_DRAW | NEEDS_NETWORK,
     .explained_by = DRAWING},
    {"no-drawing", REFERENCE("when nothing is drawn"), USUALLY_DRAWN("when drawn"), LEAK_DRAW,
     NEEDS_DRAW | IN_MODULES, .explained_by = DRAWING | KIND(DRAW)},
    {"hidden", AS_REFERENCE("hide=1", "on a server, which shows nothing"), REFERENCE("when shown"),
     LEAK_DRAW, IN_MODULES | ASKS_ABOUT_HOST, .explained_by = KIND(STATIC)},
    {"heard", AS_REFERENCE("listen=1", "with the sound on"), REFERENCE("with the sound off"),
     LEAK_DRAW, IN_MODULES | ASKS_ABOUT_HOST, .explained_by = KIND(STATIC)},

    {"char", {&variant_other_char, "", "with the other sign of char"}, NATIVE, LEAK_CHAR_SIGN,
     .group = "compilers", .explained_by = KIND(UNDEFINED)},
    {"bit-fields", {&variant_ms_bit_fields, "", "with bit-fields laid out as on Windows"}, NATIVE,
     LEAK_TYPE_WIDTH, .group = "compilers", .explained_by = KIND(UNDEFINED)},
    {"release", {&variant_release, "", "without SR_DEV and assertions"},
     REFERENCE("in the development build"), LEAK_DEV_BUILD, .group = "compilers",
     .explained_by = ANY_BUILD},
    {"unoptimised", {&variant_unoptimised, "", "with gcc"}, REFERENCE("with clang"), LEAK_COMPILER,
     .group = "compilers", .explained_by = ANY_BUILD},
    {"optimised", {&variant_optimised, "", "with gcc -O2"}, REFERENCE("unoptimised"), LEAK_COMPILER,
     .group = "compilers", .explained_by = ANY_BUILD},
    {"fma", {&variant_fused, "", "fused, as by gcc on ARM"}, REFERENCE("unfused"), LEAK_FMA,
     .group = "compilers", .choice = "loose-fusing", .explained_by = ANY_BUILD | KIND(FMA)},
    GROUP("compilers", variant_all_changed, "", "with gcc -O2 and all of those changed", NATIVE, 0,
          ANY_BUILD | KIND(CHAR_SIGN) | KIND(TYPE_WIDTH) | KIND(DEV_BUILD) | KIND(FMA)),
    {"x87", {&variant_x87, "", "with -mfpmath=387"}, REFERENCE("with SSE"), LEAK_X87,
     FLOATS_MAY_DIFFER | NEEDS_FLOATS, .explained_by = ANY_BUILD},

    {"32-bit", {&variant_32_bit, "", "with 32-bit longs and pointers"}, NATIVE, LEAK_TYPE_WIDTH,
     .explained_by = WITHOUT_SHIMS, .narrows = "wasm"},
    {"clang", {&variant_clang, "", "with clang -O2"}, REFERENCE("unoptimised"), LEAK_COMPILER,
     .explained_by = ANY_BUILD, .narrows = "wasm"},
    {"long-double", {&variant_quad_long_double, "", "with the 128-bit long double of wasm"},
     REFERENCE("with the x87's long double"), LEAK_X87, .explained_by = WITHOUT_SHIMS,
     .narrows = "wasm"},
    {"wasm", {&variant_wasm, "", "in the shipped .wasm"}, NATIVE, LEAK_UNEXPLAINED, IN_MATRIX,
     .explained_by = WITHOUT_SHIMS | KIND(TYPE_WIDTH), .confirms = KIND(FPU_MODE) | KIND(CXX_LIBRARY)},

    ROW("gcc-O0", matrix_gcc_o0, LEAK_COMPILER, 0),
    ROW("gcc-O2", matrix_gcc_o2, LEAK_COMPILER, 0),
    ROW("gcc-O3-fma", matrix_gcc_o3_fma, LEAK_FMA, KIND(FMA)),
    ROW("clang-O0", matrix_clang_o0, LEAK_COMPILER, 0),
    ROW("clang-O2", matrix_clang_o2, LEAK_COMPILER, 0),
    ROW("clang-O3-fma", matrix_clang_o3_fma, LEAK_FMA, KIND(FMA)),
    ROW("aarch64", matrix_aarch64, LEAK_UNEXPLAINED, 0),
    ROW("riscv64", matrix_riscv64, LEAK_UNEXPLAINED, 0),
    ROW("armhf", matrix_armhf, LEAK_UNEXPLAINED, 0),
    ROW("i686-x87", matrix_i686, LEAK_UNEXPLAINED, KIND(X87)),
    ROW("s390x", matrix_s390x, LEAK_BYTE_ORDER, 0),
    ROW("windows", matrix_windows, LEAK_UNEXPLAINED, 0),

    {"network", AS_REFERENCE("match=1", "in a match with lag, jitter, loss and reconnections"),
     .flags = NEEDS_SNAPSHOTS | NEEDS_NETWORK | IN_MODULES},
    {"verify", AS_REFERENCE("judge=1", "against what the replay claims"),
     .flags = NEEDS_GIVEN_REPLAY | IN_MODULES},
    {.name = NULL},
};
// clang-format on

const probe *probe_find(const char *name) {
    for (const probe *each = probes; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}
