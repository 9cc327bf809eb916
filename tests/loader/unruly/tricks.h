/* The values of the game's one parameter. */
#ifndef TESTS_LOADER_UNRULY_TRICKS_H
#define TESTS_LOADER_UNRULY_TRICKS_H

typedef enum trick {
    TRICK_NONE,
    TRICK_LOOP,
    TRICK_RECURSE,
    TRICK_FILL_STACK,
    TRICK_GROW,
    TRICK_USE_40_MIB,
    TRICK_ABORT,
    TRICK_DIVIDE,
    TRICK_WILD_POINTER,
    TRICK_NULL_CALL,
    TRICK_OVERCOUNT,
    TRICK_COUNT
} trick;

#define UNRULY_TICKS 10

#endif
