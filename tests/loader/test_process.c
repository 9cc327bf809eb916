#include "test.h"

#include "common/process.h"

#include <signal.h>
#include <string.h>

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

static process_result result;

static void run(process_desc desc) {
    process_result_free(&result);
    assert_true(process_run(&desc, &result, NULL));
}

TEST(arguments_reach_the_program_as_they_are) {
    run((process_desc){.argv = ARGV("printf", "[%s]", "a b", "$HOME; *", "")});
    assert_true(process_succeeded(&result));
    assert_string_equal(result.output, "[a b][$HOME; *][]");
}

TEST(streams_status_folder_and_environment) {
    run((process_desc){.argv = ARGV("sh", "-c", "cat; pwd; echo $HOME >&2; exit 3"),
                       .environment = ARGV("HOME=elsewhere"),
                       .folder = "/"});
    assert_string_equal(result.output, "/\n");
    assert_string_equal(result.errors, "elsewhere\n");
    sr_error error;
    assert_false(process_fail(&result, "sh", SR_ERROR_SYSTEM, &error));
    assert_string_equal(error.message, "sh ended with status 3: elsewhere");
}

TEST(a_missing_program_is_an_error) {
    process_result missing;
    sr_error error;
    assert_false(process_run(&(process_desc){.argv = ARGV("samerun-absent")}, &missing, &error));
    assert_string_equal(error.message, "cannot run samerun-absent: No such file or directory");
    assert_false(process_exists("samerun-absent"));
    assert_true(process_exists("sh"));
}

TEST(limits_end_a_program) {
    run((process_desc){.argv = ARGV("sleep", "600"), .timeout_ms = 50});
    assert_int_equal(result.end, PROCESS_TIMED_OUT);
    run((process_desc){.argv = ARGV("yes"), .max_output_bytes = 1000});
    assert_int_equal(result.end, PROCESS_TOO_MUCH_OUTPUT);
    run((process_desc){.argv = ARGV("sh", "-c", "while :; do :; done"), .cpu_seconds = 1});
    assert_int_equal(result.end, PROCESS_SIGNALLED);
    assert_int_equal(result.code, SIGXCPU);
}

TEST(what_a_program_leaves_running_is_not_waited_for) {
    run((process_desc){.argv = ARGV("sh", "-c", "sleep 600 & head -c 300000 /dev/zero")});
    assert_true(process_succeeded(&result));
    assert_int_equal(result.output_size, 300000);
}

TEST(results_come_in_the_order_of_their_programs) {
    process_desc descs[] = {{.argv = ARGV("sh", "-c", "sleep 0.1; echo a")},
                            {.argv = ARGV("samerun-absent")},
                            {.argv = ARGV("echo", "c")}};
    process_result results[COUNT_OF(descs)];
    assert_false(process_run_all(descs, results, COUNT_OF(descs), 2, NULL));
    assert_string_equal(results[0].output, "a\n");
    assert_int_equal(results[1].end, PROCESS_NOT_RUN);
    assert_string_equal(results[2].output, "c\n");
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        process_result_free(&results[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_reach_the_program_as_they_are),
        cmocka_unit_test(streams_status_folder_and_environment),
        cmocka_unit_test(a_missing_program_is_an_error),
        cmocka_unit_test(limits_end_a_program),
        cmocka_unit_test(what_a_program_leaves_running_is_not_waited_for),
        cmocka_unit_test(results_come_in_the_order_of_their_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
