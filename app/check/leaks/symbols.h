/* From a program's addresses to the game's source, through its debugging information. What these
 * return lasts as long as the workshop. */
#ifndef APP_CHECK_LEAKS_SYMBOLS_H
#define APP_CHECK_LEAKS_SYMBOLS_H

#include "check/leaks/check.h"
#include "check/leaks/trials.h"

#define MAX_FRAMES 32

/* The frames of a stack that are in the game's own source, innermost first. */
typedef struct frames {
    check_place places[MAX_FRAMES];
    size_t count;
} frames;

/* Looks up all of a trial's stacks at once, which is far quicker than one by one. */
void symbols_prepare(const workshop *shop, const trial *played);

frames symbols_frames(const workshop *shop, program *built, const char *stack);

/* The innermost of them. */
check_place symbols_place(const workshop *shop, program *built, const char *stack);

/* The name of the variable at an address in hex, to be freed, or NULL. */
char *symbols_variable(const program *built, const char *address);

/* The name of the member that holds byte `offset` of a struct, to be freed, or NULL. */
char *symbols_member(const program *built, const char *struct_name, uint32_t struct_size,
                     uint64_t offset);

#endif
