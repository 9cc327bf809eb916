/* Players, their tokens, and the studio's keys. Tokens and keys are stored only as hashes. */
#ifndef APP_SERVER_PLAYER_H
#define APP_SERVER_PLAYER_H

#include "server/store/store.h"

#define PLAYER_NAME_CHARACTERS 32
#define PLAYER_NAME_SIZE (4 * PLAYER_NAME_CHARACTERS + 1)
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

bool player_find(store *db, int64_t id, player *found);
bool player_find_token(store *db, const char *token, player *found);

/* Takes the player's lock, under which their runs and entries change, and finds them. */
bool player_lock(store *db, int64_t id, player *found);

/* Holds the account's lock to the end of the transaction, found or not. */
bool player_lock_account(store *db, const char *account, player *found);

/* Stores `made->name` as a new player, of a studio's account unless that is NULL. */
void player_add(store *db, player *made, const char *account);

void player_rename(store *db, const player *renamed);

/* Makes a token. Of those before it, none stay valid with `revoke`, and otherwise the newest. */
void player_add_token(store *db, int64_t id, bool revoke, char token[TOKEN_TEXT_SIZE]);

/* Makes a key, in place of any that has this name. */
void studio_key_add(store *db, const char *name, char key[TOKEN_TEXT_SIZE]);
bool studio_key_remove(store *db, const char *name);
bool studio_key_is_valid(store *db, const char *key);

#endif
