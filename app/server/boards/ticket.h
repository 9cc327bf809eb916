/* What comes from the server's secret: each period's seed, and the signature on a ticket. A ticket
 * is stored only once it is spent, so handing one out writes nothing. */
#ifndef APP_SERVER_BOARDS_TICKET_H
#define APP_SERVER_BOARDS_TICKET_H

#include "server/boards/terms.h"

#define TICKET_ID_BYTES 16
#define TICKET_TEXT_SIZE 160
#define KEY_BYTES 32
#define DATABASE_ID_BYTES 8

typedef struct server_keys {
    uint8_t seeds[KEY_BYTES];
    uint8_t tickets[KEY_BYTES];
    uint8_t passes[KEY_BYTES];
    uint8_t receipts[KEY_BYTES];
    char database[2 * DATABASE_ID_BYTES + 1]; /* public: tells clients this database from others */
} server_keys;

typedef struct ticket {
    uint8_t id[TICKET_ID_BYTES];
    int64_t board, player, rules, issued_ms;
    uint64_t seed;
    uint8_t terms[TERMS_HASH_BYTES];
} ticket;

/* Derives the keys from the database's secret, which all its servers share. */
bool keys_load(store *db, server_keys *keys);

uint64_t board_period_seed(const server_keys *keys, const board_period *played);

/* Gives the ticket an id and signs it. The id is new if `key` is empty. Otherwise it follows from
 * the key, the player, the board and the period, so that a request can be repeated. */
void ticket_issue(const server_keys *keys, ticket *issued, const char *key,
                  char text[TICKET_TEXT_SIZE]);

/* Returns false unless this server signed exactly this text. */
bool ticket_open(const server_keys *keys, const char *text, ticket *opened);

#endif
