#include "test.h"
#include "toy.h"

#include <fenv.h>
#include <float.h>

#if defined(__x86_64__)
#include <fpu_control.h>
#include <xmmintrin.h>
#endif

SR_STRUCT(sums, (f32, sum), (f32, tiny), (f32, scaled), (f64, third));

/* Each line gives other bits in one of the modes. */
static void add_up(void *state, sr_ctx *ctx) {
    volatile sums *s = state;
    volatile float smallest = FLT_MIN;
    volatile float subnormal = 1e-40f;
    volatile long double one = 1;
    (void)ctx;
    s->sum += 0.1f;
    s->tiny = smallest / 4;
    s->scaled = subnormal * 1e30f;
    s->third = (double)(one / 3);
}

static const sr_game sums_game = {.name = "sums", .schema = SR_SCHEMA_OF(sums), .step = add_up};

static void note_fault(void *user, const sr_dev_event *event) {
    if (event->kind == SR_DEV_FPU) {
        *(int64_t *)user |= event->values[0];
    }
}

static void assert_guarded(void (*disturb)(void), uint32_t fault) {
    enum {
        TICKS = 50
    };
    sums expected = {0};
    sums unguarded = {0};
    int64_t reported = 0;
    for (int i = 0; i < TICKS; i++) {
        add_up(&expected, NULL);
    }
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &sums_game}, NULL);
    sr_dev_set_sink(note_fault, &reported);
    disturb();
    for (int i = 0; i < TICKS; i++) {
        sr_run_step(run);
        /* This still runs in the outside code's mode, which the guard has put back. */
        add_up(&unguarded, NULL);
    }
    fesetenv(FE_DFL_ENV);
    sr_dev_set_sink(NULL, NULL);

    assert_memory_equal(sr_run_state(run), &expected, sizeof expected);
    assert_memory_not_equal(&unguarded, &expected, sizeof expected);
    assert_true(sr_run_fpu_faults(run) & fault);
    assert_int_equal(reported, sr_run_fpu_faults(run));
    sr_run_destroy(run);
}

static void round_down(void) {
    fesetround(FE_DOWNWARD);
}

TEST(rounding_is_set_right) {
    assert_guarded(round_down, SR_FPU_ROUNDING);
}

#if defined(__x86_64__)
static void flush_to_zero(void) {
    _mm_setcsr(_mm_getcsr() | 0x8000);
}

static void denormals_are_zero(void) {
    _mm_setcsr(_mm_getcsr() | 0x0040);
}

static void single_precision(void) {
    fpu_control_t word = _FPU_DEFAULT & ~_FPU_EXTENDED;
    _FPU_SETCW(word);
}
#endif

TEST(the_modes_of_x86_are_set_right) {
#if defined(__x86_64__)
    assert_guarded(flush_to_zero, SR_FPU_FLUSH_TO_ZERO);
    assert_guarded(denormals_are_zero, SR_FPU_DENORMALS_ARE_ZERO);
    assert_guarded(single_precision, SR_FPU_PRECISION);
#else
    skip();
#endif
}

TEST(what_guarded_code_changes_is_reported_and_undone) {
    sr_fpu_guard guard;
    assert_int_equal(sr_fpu_enter(&guard), 0);
    assert_int_equal(sr_fpu_leave(&guard), 0);
    sr_fpu_enter(&guard);
    round_down();
    assert_int_equal(sr_fpu_leave(&guard), SR_FPU_ROUNDING);
    assert_int_equal(fegetround(), FE_TONEAREST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_is_set_right),
        cmocka_unit_test(the_modes_of_x86_are_set_right),
        cmocka_unit_test(what_guarded_code_changes_is_reported_and_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
