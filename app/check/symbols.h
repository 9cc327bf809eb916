/* From a program's addresses to the game's source, through its debugging information. What these
 * return lasts as long as the workshop. */
#ifndef APP_CHECK_SYMBOLS_H
#define APP_CHECK_SYMBOLS_H

#include "check/check.h"
#include "check/trials.h"

#define MAX_FRAMES 32

/* The frames of a stack that are in the author's source, innermost first. */
typedef struct frames {
    check_place places[MAX_FRAMES];
    size_t count;
    check_place innermost;   /* in a library's source too */
    const char *system_call; /* what the first place calls, if that is the system's; or "" */
} frames;

/* Looks up all of a trial's stacks at once, which is far quicker than one by one. */
void symbols_prepare(workshop *shop, const trial *played);

frames symbols_frames(workshop *shop, program *built, const char *stack);

/* The innermost of them or, if there is none, a library's. */
check_place symbols_place(workshop *shop, program *built, const char *stack);

/* The name of the variable at an address, to be freed, or NULL. */
char *symbols_variable(const program *built, uint64_t address);

/* The name of the member that holds byte `offset` of a struct, to be freed, or NULL. */
char *symbols_member(const program *built, const char *struct_name, uint32_t struct_size,
                     uint64_t offset);

#endif
