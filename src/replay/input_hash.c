#include "replay/input_hash.h"

#include "replay/player.h"

#include <assert.h>

void sr_input_hash_add(sr_sha256 *hash, uint32_t tick, const sr_inputs *inputs) {
    uint8_t message[sizeof *hash + sizeof tick + sizeof *inputs];
    sr_writer out = sr_writer_over(message, sizeof message);
    sr_put_raw(&out, hash->bytes, sizeof hash->bytes);
    sr_put_u32(&out, tick);
    sr_inputs_write(inputs, &out);
    assert(!out.failed);
    *hash = sr_sha256_of(sr_writer_bytes(&out));
}

sr_sha256 sr_input_hash_begin(sr_player *player) {
    sr_player_seek(player, 0, 0);
    return sr_sha256_of((sr_bytes){player->file, (size_t)(player->body.data - player->file)});
}

void sr_input_hash_advance(sr_sha256 *hash, sr_player *player, uint32_t tick) {
    while (player->tick < tick && sr_player_next(player)) {
        if (player->inputs_changed) {
            sr_input_hash_add(hash, player->tick - 1, &player->inputs);
        }
    }
}
