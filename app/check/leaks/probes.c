#include "check/leaks/probes.h"

#include <string.h>

#define SHORT_TICKS 1200
#define MEDIUM_TICKS 3600

/* The rate shares no period with common tick rates, so that the blend factor varies. A title screen
 * comes first, so that `init` too runs after something has been drawn. */
#define DRAWN " title=1 fps=23 screen=1280x720"

#define AS_REFERENCE(settings, condition)                                                          \
    { &variant_reference, settings, condition }
#define REFERENCE(condition) AS_REFERENCE("", condition)
#define ON_USUAL_SCREEN AS_REFERENCE(DRAWN " watch=1", "on a 1280x720 screen")
#define AT_USUAL_RATE AS_REFERENCE(DRAWN " watch=1", "at 23 fps")
#define STRAIGHT REFERENCE("when played straight through")
#define NATIVE REFERENCE("in the native build")

#define AMBIENT (KIND(CLOCK) | KIND(RAND) | KIND(ENVIRONMENT))
#define UNDEFINED_BEHAVIOUR (KIND(SIGNED_OVERFLOW) | KIND(UNDEFINED))
#define DRAWING (KIND(DRAW_WRITES_STATE) | KIND(SCREEN) | KIND(FRAME_RATE) | KIND(FPU_MODE))
#define UNSAVED (KIND(OUTSIDE_SCHEMA) | KIND(DEAD_ELEMENT) | KIND(SAVE_LOAD) | KIND(STATIC))
#define ANY_BUILD (UNDEFINED_BEHAVIOUR | KIND(UNINITIALISED) | KIND(COMPILER) | KIND(FPU_MODE))
#define WITHOUT_SHIMS                                                                              \
    (ANY_BUILD | AMBIENT | KIND(LIBM) | KIND(SORT_ORDER) | KIND(DEV_BUILD) | KIND(OUTSIDE_SCHEMA))

#define ROW(row, way, row_kind, confirmed)                                                         \
    {                                                                                              \
        row, {&(way), "", "on " row}, NATIVE, row_kind, IN_MATRIX | ONLY_MATRIX, MEDIUM_TICKS,     \
            .explained_by = WITHOUT_SHIMS, .confirms = (confirmed)                                 \
    }

const side side_reference = REFERENCE("");

// clang-format off
const probe probes[] = {
    {"sanitizers", {&variant_sanitized, DRAWN " fps=7", "under ASan and UBSan"}, .flags = 0},
    {"watch", AS_REFERENCE("watch=1", "watching calls, streams, budgets and floats"), .flags = 0},
    {"watch-draw", AS_REFERENCE(DRAWN " watch=1", "watching draw"), .flags = NEEDS_DRAW},

    {"again", AS_REFERENCE("again=1", "in another process"), REFERENCE("in one process"),
     LEAK_UNSTABLE, .confirms = AMBIENT},
    {"addresses", AS_REFERENCE("addresses=1", "at other addresses"), REFERENCE("at first"),
     LEAK_ADDRESS, .explained_by = KIND(UNDEFINED)},
    {"clock", AS_REFERENCE("ambient=clock", "on a slower machine on another day"),
     REFERENCE("at first"), LEAK_CLOCK, .confirms = KIND(CLOCK)},
    {"rand", AS_REFERENCE("ambient=rand", "when rand gives other numbers"), REFERENCE("at first"),
     LEAK_RAND, .confirms = KIND(RAND)},
    {"environment", AS_REFERENCE("ambient=environment", "with variables set, at UTC+14"),
     REFERENCE("in an empty environment, at UTC"), LEAK_ENVIRONMENT, .confirms = KIND(ENVIRONMENT)},
    {"locale", AS_REFERENCE("locale=$locale", "with a decimal comma"),
     REFERENCE("in the C locale"), .kind = LEAK_ENVIRONMENT},
    {"ties", AS_REFERENCE("ties=1", "with a qsort that reverses ties"), REFERENCE("with a stable qsort"),
     .kind = LEAK_SORT_ORDER},

    {"heap", AS_REFERENCE("garbage=heap", "with garbage in the heap"), REFERENCE("with zeros"),
     LEAK_UNINITIALISED, .explained_by = KIND(UNDEFINED)},
    {"scratch", AS_REFERENCE("garbage=scratch", "with garbage in the scratch arena"),
     REFERENCE("with zeros"), .kind = LEAK_UNINITIALISED},
    {"padding", AS_REFERENCE("garbage=padding", "with garbage between the schema's fields"),
     REFERENCE("at first"), LEAK_OUTSIDE_SCHEMA, NEEDS_SCHEMA, .confirms = KIND(OUTSIDE_SCHEMA)},
    {"dead-elements", AS_REFERENCE("wipe=1", "with dead elements zeroed"), REFERENCE("at first"),
     LEAK_DEAD_ELEMENT, .flags = NEEDS_SCHEMA},

    {"restore", AS_REFERENCE("resave=1", "when saved and restored every tick"), STRAIGHT,
     LEAK_SAVE_LOAD, NEEDS_SNAPSHOTS, MEDIUM_TICKS, .explained_by = UNSAVED, .narrows = "rollback"},
    {"rollback", AS_REFERENCE("rollback=1", "when each tick is rolled back and run again"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"second-run", AS_REFERENCE("before=$other", "after another run"),
     REFERENCE("in a process's first run"), LEAK_STATIC, .explained_by = KIND(STATIC)},
    {"interleaved", AS_REFERENCE("beside=$other", "beside another run"), REFERENCE("alone"),
     LEAK_STATIC, .explained_by = KIND(STATIC)},
    {"fresh-process", AS_REFERENCE("restore=$early", "when restored into a fresh process"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"fresh-process-late", AS_REFERENCE("restore=$late", "when restored into a fresh process"),
     STRAIGHT, LEAK_STATIC, NEEDS_SNAPSHOTS, .explained_by = UNSAVED},
    {"pilot", AS_REFERENCE("$live", "while the pilot flies"), REFERENCE("in its replay"),
     LEAK_DEV_BUILD, .flags = NEEDS_PILOT},

    {"tall-screen", AS_REFERENCE(DRAWN " screen=390x844", "on a 390x844 screen"), ON_USUAL_SCREEN,
     LEAK_SCREEN, NEEDS_DRAW, .explained_by = DRAWING},
    {"wide-screen", AS_REFERENCE(DRAWN " screen=3440x1440", "on a 3440x1440 screen"),
     ON_USUAL_SCREEN, LEAK_SCREEN, NEEDS_DRAW, MEDIUM_TICKS, .explained_by = DRAWING},
    {"slow-frames", AS_REFERENCE(DRAWN " fps=12", "at 12 fps"), AT_USUAL_RATE, LEAK_FRAME_RATE,
     NEEDS_DRAW, .explained_by = DRAWING},
    {"fast-frames", AS_REFERENCE(DRAWN " fps=144", "at 144 fps"), AT_USUAL_RATE, LEAK_FRAME_RATE,
     NEEDS_DRAW, SHORT_TICKS, .explained_by = DRAWING},
    {"jitter", AS_REFERENCE(DRAWN " jitter=90", "with uneven frames"),
     AS_REFERENCE(DRAWN " watch=1", "with even frames"), LEAK_FRAME_RATE, NEEDS_DRAW, MEDIUM_TICKS,
     .explained_by = DRAWING},
    {"no-drawing", AS_REFERENCE("title=1", "when nothing is drawn"),
     AS_REFERENCE(DRAWN " watch=1", "when drawn"), LEAK_DRAW, NEEDS_DRAW, .explained_by = DRAWING},
    {"fpu", AS_REFERENCE("fpu=1", "with the FPU's mode changed between ticks"),
     REFERENCE("in the default mode"), LEAK_FPU_MODE, .confirms = KIND(FPU_MODE)},

    /* At -O0, since an optimiser may treat a local as unset although it has been zeroed. */
    {"locals", {&variant_patterned_locals, "", "with garbage in unset locals"},
     {&variant_unoptimised, "", "with zeros"}, LEAK_UNINITIALISED, .explained_by = ANY_BUILD},
    {"stack", {&variant_raw_locals, "garbage=stack", "with garbage on the stack"},
     {&variant_unoptimised, "", "with zeros"}, LEAK_UNINITIALISED, .explained_by = ANY_BUILD},
    {"unoptimised", {&variant_unoptimised, "", "at -O0"}, REFERENCE("at -O1"), LEAK_COMPILER,
     .explained_by = ANY_BUILD},
    {"clang", {&variant_clang, "", "with clang"}, REFERENCE("with gcc"), LEAK_COMPILER,
     .explained_by = ANY_BUILD},
    {"char", {&variant_other_char, "", "with the other sign of char"}, NATIVE, LEAK_CHAR_SIGN,
     .explained_by = KIND(UNDEFINED)},
    {"fma-in-source", {&variant_fused_by_source, "", "on a CPU with FMA"},
     {&variant_clang, "", "unfused"}, LEAK_FMA, .explained_by = ANY_BUILD},
    {"optimised", {&variant_optimised, "", "at -O2"}, REFERENCE("at -O1"), LEAK_COMPILER,
     .explained_by = ANY_BUILD, .narrows = "fma"},
    {"fma", {&variant_fused, "", "with -ffp-contract=fast"}, REFERENCE("unfused"), LEAK_FMA,
     FLOATS_MAY_DIFFER, .explained_by = ANY_BUILD | KIND(FMA)},
    {"x87", {&variant_x87, "", "with -mfpmath=387"}, REFERENCE("with SSE"), LEAK_X87,
     FLOATS_MAY_DIFFER, .explained_by = ANY_BUILD},

    {"release", {&variant_release, "", "without SR_DEV and assertions"}, REFERENCE("in the development build"),
     LEAK_DEV_BUILD, .explained_by = ANY_BUILD, .narrows = "wasm"},
    {"long-double", {&variant_quad_long_double, "", "with the 128-bit long double of wasm"},
     REFERENCE("with the x87's long double"), LEAK_X87, .explained_by = WITHOUT_SHIMS,
     .narrows = "wasm"},
    {"wasm", {&variant_wasm, "", "in the shipped .wasm"}, NATIVE, LEAK_TYPE_WIDTH, IN_MATRIX,
     .explained_by = WITHOUT_SHIMS | KIND(EVALUATION_ORDER), .confirms = KIND(FPU_MODE)},

    ROW("gcc-O0", matrix_gcc_o0, LEAK_COMPILER, 0),
    ROW("gcc-O2", matrix_gcc_o2, LEAK_COMPILER, 0),
    ROW("gcc-O3-fma", matrix_gcc_o3_fma, LEAK_FMA, KIND(FMA)),
    ROW("clang-O0", matrix_clang_o0, LEAK_COMPILER, 0),
    ROW("clang-O2", matrix_clang_o2, LEAK_COMPILER, 0),
    ROW("clang-O3-fma", matrix_clang_o3_fma, LEAK_FMA, KIND(FMA)),
    ROW("aarch64", matrix_aarch64, LEAK_COMPILER, 0),
    ROW("riscv64", matrix_riscv64, LEAK_COMPILER, 0),
    ROW("armhf", matrix_armhf, LEAK_TYPE_WIDTH, 0),
    ROW("i686-x87", matrix_i686, LEAK_X87, KIND(X87)),
    ROW("s390x", matrix_s390x, LEAK_BYTE_ORDER, 0),
    ROW("windows", matrix_windows, LEAK_TYPE_WIDTH, 0),

    {"verify", AS_REFERENCE("judge=1", "against what the replay claims"),
     .flags = NEEDS_GIVEN_REPLAY},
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
