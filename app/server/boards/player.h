/* Players, and what a name may be. */
#ifndef APP_SERVER_BOARDS_PLAYER_H
#define APP_SERVER_BOARDS_PLAYER_H

#include "server/store/store.h"

/* As a reader counts them: a letter with its accents is one, and so is a family of emoji. */
#define PLAYER_NAME_CHARACTERS 32
/* Enough for the longest emoji, and too few for a tower of accents. */
#define MAX_CODE_POINTS_A_CHARACTER 10
#define PLAYER_NAME_SIZE (4 * MAX_CODE_POINTS_A_CHARACTER * PLAYER_NAME_CHARACTERS + 1)
#define MAX_ACCOUNT_BYTES 200
#define TOKEN_TEXT_SIZE 65

typedef struct player {
    int64_t id;
    char name[PLAYER_NAME_SIZE];
    bool banned;
} player;

/* Copies a name from valid UTF-8, without the spaces around it. Returns false if it shows as
 * nothing, is too long, or has characters that would move or reorder the text around it. */
bool player_name_read(const char *text, char name[PLAYER_NAME_SIZE]);

#endif
