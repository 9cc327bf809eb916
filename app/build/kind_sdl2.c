/* "kind": "sdl2": a C or C++ program with its own `main`, over SDL2 and guest/sdl2. */
#include "build/kinds.h"

#include "internal.h"

#include <unistd.h>

/* As on Linux, which the program was written for. */
#define STACK_BYTES (8 << 20)

static bool plan_sdl2(project *game, kind_plan *plan, sr_error *error) {
    const char *drivers = words_add(&plan->libraries, "%s/lib/wasm/libsamerun-sdl2.a", plan->sdk);
    if (access(drivers, R_OK) != 0) {
        return sr_fail(error, SR_ERROR_SYSTEM,
                       "this Samerun was built without its SDL2 libraries. Build it again with "
                       "`make`, and SAMERUN_SDL2 on");
    }
    words_add(&plan->libraries, "%s/sdl2/libSDL2.a", plan->sdk);

    /* The program's asserts stay as its own build has them, and its warnings are not our business.
     */
    words_add_each(&plan->compile_flags, "-DSR_PROGRAM", "-UNDEBUG", "-Wno-all", "-D_GNU_SOURCE",
                   "-D_WASI_EMULATED_SIGNAL", "-D_WASI_EMULATED_MMAN", "-D_WASI_EMULATED_GETPID");
    /* As Linux configures zlib.h, so that it brings in unistd.h. */
    words_add(&plan->compile_flags, "-DZ_HAVE_UNISTD_H=");
    words_add(&plan->compile_flags, "-isystem%s/sdl2/include", plan->sdk);
    words_add(&plan->compile_flags, "-isystem%s/sdl2/include/SDL2", plan->sdk);
    words_add(&plan->compile_flags, "-isystem%s/sdl2/posix", plan->sdk);

    words_add(&plan->link_flags, "-Wl,-z,stack-size=%d", STACK_BYTES);
    words_add_each(&plan->link_flags, "-lwasi-emulated-signal", "-lwasi-emulated-mman",
                   "-lwasi-emulated-getpid", "-lc-printscan-long-double");

    /* Newer C libraries have these as stubs that fail. Renamed, they fail the build instead. */
    words_add(&plan->link_flags, "-Wl,--wrap=pthread_create,--wrap=thrd_create");
    plan->spin_export = "sr_fiber_poll";

    /* C programs call functions through pointers of another type, which wasm would trap on.
     * Asyncify lets a call stack be put aside between ticks, and its output needs the passes after
     * it. */
    words_add_each(&plan->tool, "wasm-opt", "--enable-bulk-memory", "--enable-sign-ext",
                   "--enable-nontrapping-float-to-int", "--fpcast-emu", "--asyncify",
                   "--pass-arg=asyncify-ignore-imports", "--optimize-level=1", "--no-validation");
    return game_kind_embed_texts(game, plan, error);
}

#define NO_OPENGL "OpenGL can't run in a .wasm: draw with SDL's renderer or surfaces"
#define NO_THREADS "The only threads are SDL's: use SDL_CreateThread and SDL's mutexes"
#define NO_SOCKETS "A run can't use the network: leave that code out, under #ifndef SR_PROGRAM"
#define NO_EXCEPTIONS                                                                              \
    "A .wasm can't catch C++ exceptions. If the program throws only when it fails, add "           \
    "\"-fexceptions\" to \"flags\", and a throw will end the run"

/* Debian's clang also finds the machine's own headers, and then fails inside them. */
static const kind_hint hints[] = {
    {"undefined symbol: gl[A-Zu]|'GL[A-Z0-9]*/[^']*' file not found", NO_OPENGL},
    {"pthread\\.h[':]|undefined symbol: (__wrap_)?(pthread|thrd)_|is not supported on this single "
     "threaded system|is not supported since libc.. has been configured without support for "
     "threads|named '(j?thread|mutex|condition_variable)' in namespace 'std'",
     NO_THREADS},
    {"(netdb|SDL_net)\\.h[':]|symbol: SDLNet_|(function|identifier|symbol:) "
     "'?(socket|connect|bind|listen|getaddrinfo|gethostbyname)\\b",
     NO_SOCKETS},
    {"with exceptions disabled", NO_EXCEPTIONS},
    {"undefined symbol: main\\b", "No source has a `main`: check \"sources\""},
    {"duplicate symbol: (main|__main_)",
     "More than one source has a `main`: list only the game's in \"sources\""},
    {"duplicate symbol",
     "If that is a variable in a header, which older compilers merged, declare it `extern` there "
     "and define it in one source"},
    {"function signature mismatch",
     "A function is declared with other types than it is defined with, which wasm does not allow: "
     "correct the declaration"},
    {"'config.h' file not found",
     "Make config.h with the program's configure step, or add an empty one and put its macros in "
     "\"defines\""},
    {"file not found|undefined symbol",
     "Only the C and C++ libraries, SDL2, SDL2_image, SDL2_mixer, SDL2_ttf and zlib come with "
     "Samerun. Add any other library's files to \"sources\" and \"include\""},
    {NULL, NULL},
};

const game_kind sdl2_kind = {
    .name = "sdl2", .has_sources = true, .plan = plan_sdl2, .hints = hints};
