#include "check/kinds.h"

#include <string.h>

static const struct {
    const char *name, *summary, *cure;
} kinds[LEAK_KIND_COUNT] = {
    [LEAK_SCREEN] =
        {"screen", "the run depends on the screen's size or shape",
         "Simulate a world of fixed size, and let the viewport letterbox it. If the "
         "shape must matter, make it a parameter, such as `aspect`, which is recorded."},
    [LEAK_FRAME_RATE] = {"frame_rate", "the run depends on when frames are drawn",
                         "Count ticks (sr_ctx_tick), not frames, and read positions from the "
                         "state, never from something that draw has blended."},
    [LEAK_DRAW] = {"draw", "the run depends on whether it is drawn or heard",
                   "A server never calls draw. Make what step needs a constant, a baked table or "
                   "part of the state."},
    [LEAK_DRAW_WRITES_STATE] = {"draw_writes_state", "draw changes the state",
                                "Move the change into step. Keep what only the picture needs in "
                                "sr_frame_memory, and use sr_draw_noise for cosmetic randomness."},
    [LEAK_STATIC] = {"static", "the run depends on memory outside its state",
                     "Whatever outlives a tick belongs in the state: move the static or global "
                     "variable there."},
    [LEAK_OUTSIDE_SCHEMA] = {"outside_schema", "the game uses bytes that its schema does not cover",
                             "Add the member to the schema, or declare both at once with "
                             "SR_STRUCT. Compare and hash structs by member, since they have "
                             "padding."},
    [LEAK_DEAD_ELEMENT] = {"dead_element", "the run depends on an element past an array's count",
                           "Snapshots hold live elements only. Zero an element when it is removed, "
                           "or set every member when it is added."},
    [LEAK_SAVE_LOAD] = {"save_load", "a snapshot does not bring the whole run back",
                        "Write in `save` all that a later tick reads, caches and the order of "
                        "lists too, in bytes that are the same on every CPU."},
    [LEAK_UNINITIALISED] = {"uninitialised", "the run depends on memory that was never set",
                            "Give the variable a value on every path. malloc and the scratch "
                            "arena do not zero what they hand out."},
    [LEAK_ADDRESS] = {"address", "the run depends on where things lie in memory",
                      "Order and hash by an id or an index, never by a pointer."},
    [LEAK_SORT_ORDER] = {"sort_order", "the run depends on how a sort orders equal items",
                         "Break every tie in the comparison, by an id, or use the stable sort of "
                         "samerun/sort.h."},
    [LEAK_CLOCK] = {"clock", "the run can depend on the clock",
                    "Count ticks (sr_ctx_tick). Give a solver a fixed number of passes, and pass "
                    "a date in as the seed or a parameter."},
    [LEAK_RAND] = {"rand", "the run can depend on the system's random numbers",
                   "Keep a stream from sr_ctx_stream in the state, and draw from that."},
    [LEAK_ENVIRONMENT] = {"environment", "the run can depend on the machine's files or settings",
                          "Pass what the run needs as a parameter or in its setup, embed files at "
                          "build time, and read decimals with sr_fx_parse."},
    [LEAK_LIBM] = {"libm", "C libraries round this function differently",
                   "Use sr_fx_sin and the rest of samerun/fx.h (sr_fx_from_double and "
                   "sr_fx_to_double convert). Or ship the .wasm everywhere, which carries its own "
                   "maths library, and pass --allow libm."},
    [LEAK_FPU_MODE] = {"fpu_mode", "the game changes the FPU's mode",
                       "Leave the mode alone: wasm has only the default one. Round with floor, "
                       "ceil or sr_fx_floor."},
    [LEAK_FMA] = {"fma", "the run changes where a multiply and an add are fused",
                  "Compilers for ARM fuse them, and those for x86 do not. Use fixed point, or call "
                  "fma() where you want it. Or compile every build with -ffp-contract=off, and say "
                  "so in samerun.json: \"flags\": [\"-ffp-contract=off\"]."},
    [LEAK_NAN_SIGN] = {"nan_sign", "the run depends on the sign of a NaN",
                       "x86 sets it and ARM does not. Handle the case that makes the NaN, such as "
                       "0 / 0 or the root of a negative, before the operation."},
    [LEAK_ZERO_SIGN] = {"zero_sign", "the run depends on which of 0 and -0 fmin or fmax returns",
                        "C allows either. Write the comparison out: a < b ? a : b."},
    [LEAK_CXX_LIBRARY] = {"cxx_library", "each C++ library does this in its own way",
                          "Draw and shuffle with samerun/rng.h, and hash with a function of your "
                          "own. Go through a std::map, or a sorted copy of the keys."},
    [LEAK_X87] = {"x87", "the run changes with the x87's excess precision",
                  "Use fixed point. With floats, compile for 32-bit x86 with -msse2 -mfpmath=sse."},
    [LEAK_ABSORBED] = {"absorbed", "a float is so large that its movement rounds away",
                       "Keep positions in sr_fx, which is as fine far out as near the origin, or "
                       "move the origin along with the player."},
    [LEAK_EVALUATION_ORDER] = {"evaluation_order", "C leaves open which of these runs first",
                               "Make each draw, or each call that changes something, in a "
                               "statement of its own."},
    [LEAK_CHAR_SIGN] = {"char_sign", "the run depends on whether plain char is signed",
                        "It is on x86 and wasm, and not on ARM Linux. Write int8_t or uint8_t."},
    [LEAK_TYPE_WIDTH] =
        {"type_width", "the run depends on the width or layout of a type",
         "long, size_t, pointers, long double and bit-fields differ between wasm, Windows and "
         "Linux. Write int32_t, int64_t or double, and read a struct by its members."},
    [LEAK_BYTE_ORDER] = {"byte_order", "the run depends on the CPU's byte order",
                         "Put numbers together from bytes with shifts, not with a cast, a union or "
                         "memcpy."},
    [LEAK_SIGNED_OVERFLOW] = {"signed_overflow", "a signed integer overflows",
                              "Optimisers assume that it never does. Use an unsigned type where "
                              "wrapping is meant, and a wider one where it is not."},
    [LEAK_UNDEFINED] = {"undefined", "the game does something that C leaves undefined",
                        "Each compiler and CPU may do it differently. Check the index, pointer or "
                        "range first."},
    [LEAK_COMPILER] = {"compiler", "the run depends on the compiler or the CPU",
                       "Look here for aliasing through a cast, for #if on a compiler or CPU, and "
                       "for intrinsics whose result is approximate."},
    [LEAK_DEV_BUILD] = {"dev_build", "code that is not shipped changes the run",
                        "Pilots, assertions and code under `#if SR_DEV` may read the state, and "
                        "must change nothing."},
    [LEAK_DRAW_BUDGET] = {"draw_budget", "a draw budget is broken",
                          "Draws past a budget repeat the stream's next ones. Bound the loop, and "
                          "make the budget its worst case."},
    [LEAK_SAME_STREAM] = {"same_stream", "two streams give the same numbers",
                          "Give each stream its own name, or derive one with sr_rng_keyed."},
    [LEAK_FX_OVERFLOW] = {"fx_overflow", "a fixed-point result saturates",
                          "sr_fx holds about 2.1e9 either way. Use sr_fx_hypot, sr_fx_muldiv or "
                          "samerun/vec.h, whose intermediates are wide, or larger units."},
    [LEAK_FX_DOMAIN] = {"fx_domain", "an argument is outside its function's domain",
                        "The result is the same everywhere, but seldom what was meant. Handle the "
                        "case before the call."},
    [LEAK_RECURSION] = {"recursion", "calls go deeper than every browser allows",
                        "The .wasm traps there in every engine. Keep the work that is waiting in "
                        "an array, and loop over it."},
    [LEAK_CRASH] = {"crash", "the game stops in the middle of a run",
                    "A server rejects such a run. Play the replay in a debugger with "
                    "`samerun verify NAME-dev.so`."},
    [LEAK_UNSTABLE] = {"unstable", "the run differs from one process to the next",
                       "Look here for threads, a CPU's counter, a device, or the address of a "
                       "local."},
    [LEAK_NETWORK] = {"network", "a match over a bad network does not end alike for everyone",
                      "Clients roll back several ticks at once, and restart from snapshots. Look "
                      "for what outlives that."},
    [LEAK_REPLAY] = {"replay", "the replay does not verify on this source",
                     "If the game has changed since, `samerun diff` shows how. If not, the device "
                     "that recorded it has a leak that no probe here brings out."},
    [LEAK_UNEXPLAINED] = {"unexplained", "two builds differ, and no probe has shown why",
                          "Start from the tick and the field given, and look for what was not "
                          "ruled out: #if on a platform, the layout of a struct, a function's "
                          "address."},
};

const char *leak_kind_name(leak_kind kind) {
    return kinds[kind].name;
}

const char *leak_kind_summary(leak_kind kind) {
    return kinds[kind].summary;
}

const char *leak_kind_cure(leak_kind kind) {
    return kinds[kind].cure;
}

bool leak_kind_parse(const char *name, leak_kind *kind) {
    for (*kind = 0; *kind < LEAK_KIND_COUNT; (*kind)++) {
        if (strcmp(kinds[*kind].name, name) == 0) {
            return true;
        }
    }
    return false;
}
