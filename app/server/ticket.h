/* What comes from the server's secret: each period's seed, and the signature on a ticket. A ticket
 * is stored only once it is spent, so handing one out writes nothing. */
#ifndef APP_SERVER_TICKET_H
#define APP_SERVER_TICKET_H

#include "server/terms.h"

#define TICKET_ID_BYTES 16
#define TICKET_TEXT_SIZE 160
#define KEY_BYTES 32

typedef struct server_keys {
    uint8_t seeds[KEY_BYTES];
    uint8_t tickets[KEY_BYTES];
} server_keys;

typedef struct ticket {
    uint8_t id[TICKET_ID_BYTES];
    int64_t board, player, rules, issued_ms;
    uint64_t seed;
    uint8_t terms[TERMS_HASH_BYTES];
} ticket;

/* Derives the keys from the database's secret, which all its servers share. */
bool keys_load(store *db, server_keys *keys);

uint64_t season_seed(const server_keys *keys, const season *played);

/* Gives the ticket a new id and signs it. */
void ticket_issue(const server_keys *keys, ticket *issued, char text[TICKET_TEXT_SIZE]);

/* Returns false unless this server signed exactly this text. */
bool ticket_open(const server_keys *keys, const char *text, ticket *opened);

#endif
