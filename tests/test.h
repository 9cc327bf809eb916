/* cmocka with the headers that it needs before it. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a cmocka test function. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
