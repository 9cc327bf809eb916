/* A second game in the consumer's program, with an asset. */
#include <samerun/game.h>

SR_GAME(note_game, .name = "note");
