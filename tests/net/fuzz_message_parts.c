/* The readers of messages by themselves, which is far quicker than within a match. A change that is
 * read must be written back to one that reads the same. */
#include "game/game.h"
#include "net/log.h"
#include "net/terms.h"
#include "tapper.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_changes(sr_reader in, const sr_header *header) {
    sr_inputs inputs;
    sr_inputs_init(&inputs, header);
    sr_change change;
    sr_change_get(&in, &inputs, &change);
    if (!in.failed) {
        uint8_t space[SR_MAX_CHANGE_BYTES];
        sr_writer out = sr_writer_over(space, sizeof space);
        sr_change_put(&out, &inputs, &change);
        sr_reader again = sr_reader_over(sr_writer_bytes(&out));
        sr_change same;
        sr_change_get(&again, &inputs, &same);
        if (!sr_reader_done(&again) || same.inputs != change.inputs) {
            abort();
        }
    }
    while (in.left > 0 && !in.failed) {
        sr_log_get_tick(&in, &inputs);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const sr_reader whole = sr_reader_over((sr_bytes){data, size});
    sr_game game = tapper_game(TAPPER_CHANCE, 4);
    static sr_terms terms;
    sr_reader in = whole;
    sr_terms_get(&in, &game, &terms, &(sr_error){0});
    in = whole;
    sr_room_message_get(&in, &(sr_room_info){0});
    in = whole;
    sr_standing_message_get(&in, &(sr_standing){0});
    in = whole;
    sr_result_message_get(&in, &(sr_match_result){0});
    sr_header header;
    sr_game_header(&game, &header);
    read_changes(whole, &header);
    return 0;
}
