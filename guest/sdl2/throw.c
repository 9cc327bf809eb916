/* For a C++ program that is built with -fexceptions. The compiler drops every `catch` for wasm, so
 * throwing can only end the run. */
#include "drivers.h"

#include <stdio.h>

#define NAMED(name) __asm__(#name)

/* As much of std::type_info as the C++ ABI fixes. */
typedef struct type_info {
    const void *functions;
    const char *mangled_name;
} type_info;

void *allocate_exception(size_t size) NAMED(__cxa_allocate_exception);
void *allocate_exception(size_t size) {
    return malloc(size);
}

void throw_exception(void *object, const type_info *type, void *destructor) NAMED(__cxa_throw);
void throw_exception(void *object, const type_info *type, void *destructor) {
    (void)object;
    (void)destructor;
    fprintf(stderr, "The program threw an exception (%s), which a .wasm can't catch.\n",
            type->mangled_name);
    _Exit(EXIT_FAILURE);
}
