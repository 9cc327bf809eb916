/* cmocka with the headers that it needs before it. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Opens a cmocka test function. One that main does not list would pass unseen. */
#pragma GCC diagnostic error "-Wunused-function"
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* cmocka's assert_float_equal lets a NaN pass. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        if (!(fabs((double)(actual) - (expected)) <= (tolerance))) {                               \
            fail_msg("%s is %.9g, not %.9g", #actual, (double)(actual), (double)(expected));       \
        }                                                                                          \
    } while (0)

/* That an sr_error has this status, and these words in its message. */
#define assert_error(error, expected, words)                                                       \
    do {                                                                                           \
        if ((error).status != (expected) || !strstr((error).message, words)) {                     \
            fail_msg("got status %d: %s", (error).status, (error).message);                        \
        }                                                                                          \
    } while (0)

#endif
