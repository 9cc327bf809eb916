/* The library's own vectors on every compiler and CPU of the matrix, built as `check` builds a
 * game. tests/math runs them in wasm. */
#include "test.h"

#include "check/probes.h"
#include "check/programs.h"
#include "common/process.h"

#include <stdlib.h>

#define MATRIX_ROWS 12

/* What one row must print, besides succeeding. A list of them ends with a NULL row. */
typedef struct sign {
    const char *row, *text;
} sign;

static void run_on(const workshop *shop, const program *built, const char *argument,
                   const sign *signs) {
    if (!built->is_built) {
        fail_msg("%s: %s", built->way->name, built->failure.message);
    }
    words argv = {0};
    words environment = {0};
    workshop_wake_runner(shop, built->way);
    workshop_add_command(shop, built, &argv, &environment);
    words_add_each(&argv, argument);
    process_desc desc = {
        .argv = words_array(&argv), .environment = words_array(&environment), .merge_errors = true};
    process_result result;
    assert_true(process_run(&desc, &result, NULL));
    if (!process_succeeded(&result)) {
        fail_msg("%s: %s", built->way->name, result.output);
    }
    for (; signs && signs->row; signs++) {
        if (strcmp(signs->row, built->way->name) == 0 && !strstr(result.output, signs->text)) {
            fail_msg("%s did not print \"%s\": %s", signs->row, signs->text, result.output);
        }
    }
    print_message("%-14s %.*s\n", built->way->name, (int)strcspn(result.output, "\r\n"),
                  result.output);
    process_result_free(&result);
    words_free(&environment);
    words_free(&argv);
}

static void run_everywhere(const char *folder, const char *argument, const sign *signs) {
    workshop shop;
    sr_error error;
    if (!workshop_open(&shop, folder, BUILD_DIR "/tests/check", &error)) {
        fail_msg("%s", error.message);
    }
    shop.has_main = true;
    for (const probe *row = probes; row->name; row++) {
        if (row->flags & ONLY_MATRIX) {
            workshop_program(&shop, row->tried.way, false);
        }
    }
    workshop_build(&shop);
    assert_int_equal(shop.program_count, MATRIX_ROWS);
    for (size_t i = 0; i < shop.program_count; i++) {
        run_on(&shop, shop.programs[i], argument, signs);
    }
    workshop_close(&shop);
}

TEST(fixed_point_and_streams_give_their_vectors) {
    run_everywhere(SOURCE_DIR "/tests/check/vectors", SOURCE_DIR "/tests/math/vectors.txt", NULL);
}

TEST(simulation_parts_give_their_frozen_results) {
    const sign kernels[] = {{"aarch64", "same crowd in NEON"},
                            {"i686", "same crowd in AVX2"},
                            {"s390x", "same crowd in scalar"},
                            {0}};
    run_everywhere(SOURCE_DIR "/tests/check/frozen", NULL, kernels);
}

int main(void) {
    setenv("SAMERUN_SDK", BUILD_DIR "/share/samerun", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_point_and_streams_give_their_vectors),
        cmocka_unit_test(simulation_parts_give_their_frozen_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
