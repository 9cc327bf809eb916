/* Every function against its reference, bit for bit: in each build of src/math, in each FPU mode.
 *
 *     test_functions [SAMPLES [NAME]]
 *
 * tries that many seeded arguments a function, or on the one function named. */
#include "functions.h"
#include "reference.h"
#include "test.h"

#include <dlfcn.h>
#include <fenv.h>
#include <stdlib.h>
#if defined(__x86_64__)
#include <fpu_control.h>
#endif

enum {
    BATCH = 256,
    QUICK_SAMPLES = 4000,
    SAMPLES_A_NEAR_TIE = 250,
    MOST_NEAR_TIES = 4000,
    SAMPLES_AN_EXACT_TIE = 50,
    MAX_TESTS = 128
};

typedef struct build {
    const char *name;
    const function *functions;
} build;

typedef struct fpu_mode {
    const char *name;
    int rounding;
    int x87_bits;
} fpu_mode;

static build builds[] = {
    {"usual", functions},
    {"portable", NULL},
    {"dev", NULL},
#ifdef HAS_X87_BUILD
    {"x87", NULL},
#endif
};

static const fpu_mode usual_mode = {"default", FE_TONEAREST, 64};
static const fpu_mode other_modes[] = {
    {"upward", FE_UPWARD, 64},          {"downward", FE_DOWNWARD, 53},
    {"toward zero", FE_TOWARDZERO, 64}, {"24-bit", FE_TONEAREST, 24},
    {"24-bit upward", FE_UPWARD, 24},   {"24-bit toward zero", FE_TOWARDZERO, 24}};

static long samples = QUICK_SAMPLES;

static void set_mode(const fpu_mode *mode) {
    fesetround(mode->rounding);
#if defined(__x86_64__)
    fpu_control_t word;
    _FPU_GETCW(word);
    word &= (fpu_control_t)~_FPU_EXTENDED;
    word |= mode->x87_bits == 64 ? _FPU_EXTENDED : mode->x87_bits == 53 ? _FPU_DOUBLE : _FPU_SINGLE;
    _FPU_SETCW(word);
#endif
}

/* Cases are gathered so that the FPU's mode changes seldom, and never under MPFR. */
typedef struct batch {
    const reference *function;
    size_t count, number;
    values in[BATCH], expected[BATCH];
} batch;

static bool same_values(const values *a, const values *b) {
    return a->count == b->count && memcmp(a->n, b->n, sizeof a->n) == 0 &&
           strcmp(a->text, b->text) == 0;
}

static void check_in(const batch *cases, const build *in_build, const fpu_mode *mode) {
    const function *called = find_function(in_build->functions, cases->function->name);
    set_mode(mode);
    for (size_t i = 0; i < cases->count; i++) {
        values got = {0};
        called->call(&cases->in[i], &got);
        if (!same_values(&got, &cases->expected[i])) {
            set_mode(&usual_mode);
            char right[MAX_LINE];
            char wrong[MAX_LINE];
            write_call(right, called->name, &cases->in[i], &cases->expected[i]);
            write_call(wrong, called->name, &cases->in[i], &got);
            fail_msg("%s build, %s mode\n  expected %s\n  got      %s", in_build->name, mode->name,
                     right, wrong);
        }
    }
    set_mode(&usual_mode);
}

/* Each batch runs in the usual mode, and in one of the others in turn. */
static void flush(batch *cases) {
    const fpu_mode *other_mode = &other_modes[cases->number++ % COUNT_OF(other_modes)];
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        check_in(cases, &builds[i], &usual_mode);
        check_in(cases, &builds[i], other_mode);
    }
    cases->count = 0;
}

static void add(batch *cases, const values *in) {
    cases->in[cases->count] = *in;
    cases->expected[cases->count] = (values){0};
    expect(cases->function, in, &cases->expected[cases->count]);
    if (++cases->count == BATCH) {
        flush(cases);
    }
}

static void add_ties(batch *cases, uint64_t *seed) {
    values in;
    long near_ties = cases->function->is_smooth ? samples / SAMPLES_A_NEAR_TIE : 0;
    for (long i = 0; i < near_ties && i < MOST_NEAR_TIES; i++) {
        near_tie_arguments(cases->function, seed, &in);
        add(cases, &in);
    }
    long exact_ties = samples / SAMPLES_AN_EXACT_TIE;
    for (long i = 0; i < exact_ties && exact_tie_arguments(cases->function, seed, &in); i++) {
        add(cases, &in);
    }
}

static void agrees_with_its_reference(void **name) {
    static batch cases;
    cases.function = find_reference(*name);
    cases.count = cases.number = 0;
    assert_non_null(cases.function);
    values in;
    for (uint64_t i = 0; edge_arguments(cases.function, i, &in); i++) {
        add(&cases, &in);
    }
    uint64_t seed = 1;
    add_ties(&cases, &seed);
    for (long i = 0; i < samples; i++) {
        sample_arguments(cases.function, &seed, &in);
        add(&cases, &in);
    }
    flush(&cases);
}

static int load_builds(void **fixture) {
    (void)fixture;
    for (size_t i = 1; i < COUNT_OF(builds); i++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, BUILD_DIR "/tests/math/libmath_%s.so", builds[i].name);
        void *library = dlopen(path, RTLD_NOW);
        const function *const *list = library ? dlsym(library, "variant_functions") : NULL;
        if (!list) {
            print_error("%s\n", dlerror());
            return -1;
        }
        builds[i].functions = *list;
    }
    return 0;
}

int main(int count, char **arguments) {
    samples = count > 1 ? strtol(arguments[1], NULL, 10) : QUICK_SAMPLES;
    struct CMUnitTest tests[MAX_TESTS];
    size_t test_count = 0;
    for (const function *each = functions; each->name; each++) {
        if (count < 3 || strcmp(each->name, arguments[2]) == 0) {
            tests[test_count++] = (struct CMUnitTest){.name = each->name,
                                                      .test_func = agrees_with_its_reference,
                                                      .initial_state = (void *)each->name};
        }
    }
    if (test_count == 0) {
        fprintf(stderr, "there is no function %s\n", arguments[2]);
        return 2;
    }
    return _cmocka_run_group_tests("functions", tests, test_count, load_builds, NULL);
}
