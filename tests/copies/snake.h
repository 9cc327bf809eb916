/* The state of snake.c, for those who play it. */
#ifndef TESTS_COPIES_SNAKE_H
#define TESTS_COPIES_SNAKE_H

#include <samerun/samerun.h>

SR_STRUCT(snake, (i32, x), (i32, y), (i32, dx), (i32, dy), (i32, ax), (i32, ay), (i32, eaten),
          (sr_rng, apples));

extern const sr_game snake_game;

#endif
