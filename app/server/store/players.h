/* Stored players, their tokens, and the studio's keys. Tokens and keys are stored only as hashes.
 */
#ifndef APP_SERVER_STORE_PLAYERS_H
#define APP_SERVER_STORE_PLAYERS_H

#include "server/boards/player.h"
#include <jansson.h>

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

/* Stores a recovery code, which is found as a token is. The newest stay valid. */
void player_add_code(store *db, int64_t id, const char *code);

/* The numbers are stored. A key of one role is no use for the other. */
typedef enum key_role {
    KEY_STUDIO = 0,
    KEY_OPERATOR = 1
} key_role;

/* Makes a key, in place of any that has this name. */
void key_add(store *db, const char *name, key_role role, char key[TOKEN_TEXT_SIZE]);
bool key_remove(store *db, const char *name);
bool key_is_valid(store *db, const char *key, key_role role);
bool keys_exist(store *db, key_role role);

void player_set_banned(store *db, int64_t id, bool banned);

/* Deletes a player who has no entries, with their account, tokens, runs and replays. */
void player_delete(store *db, int64_t id);

/* The players who have exactly this name or account: [{"id", "name", "banned"}]. */
json_t *players_search(store *db, const char *name_or_account);

#endif
