/* Feeds blobs into a running match: each to the referee as a player's, to that player as the
 * referee's, or to the judge. The other player is honest, and must never fail. */
#include "table.h"
#include "tapper.h"

#include <stdlib.h>

#define MAX_MESSAGES 24

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_reader in = sr_reader_over((sr_bytes){data, size});
    sr_game game = tapper_game(sr_get_u8(&in) % 2 ? TAPPER_CHANCE : TAPPER_SCHEMA, 2);
    static table t;
    table_open(&t, (sr_referee_desc){.game = &game, .players = 2, .secret = {1}, .max_ticks = 100},
               NULL);
    guest *hostile = &t.guests[0];
    for (int i = 0; i < MAX_MESSAGES && in.left > 0; i++) {
        uint8_t way = sr_get_u8(&in) % 3;
        sr_bytes message = sr_get_blob(&in);
        if (way == 0 && hostile->peer &&
            !sr_referee_receive(t.referee, hostile->peer, t.now_ns, message.data, message.size)) {
            table_drop(&t, hostile);
            hostile->peer = sr_referee_connect(t.referee, 0, hostile);
        } else if (way == 1) {
            sr_match_receive(hostile->match, t.now_ns, message.data, message.size);
        } else if (way == 2) {
            sr_ruling ruling;
            sr_run_destroy(sr_referee_judge(&game, message.data, message.size, &ruling));
        }
        table_run(&t, 100);
    }
    if (sr_match_error(t.guests[1].match)) {
        abort();
    }
    table_close(&t);
    return 0;
}
