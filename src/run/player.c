#include "run/player.h"

#include "run/fail.h"
#include "run/hash.h"
#include "run/section.h"

#include <stdlib.h>

void sr_block_open(sr_block *block, sr_bytes payload) {
    sr_reader in = sr_reader_over(payload);
    uint64_t ticks = sr_get_varint(&in);
    block->ticks_left = ticks < UINT32_MAX ? (uint32_t)ticks : UINT32_MAX;
    block->checkpoint = sr_get_u32(&in);
    block->bits = (sr_bit_reader){.bytes = {in.data, in.left}, .failed = in.failed || ticks == 0};
    block->quiet_ticks = sr_bits_get_number(&block->bits);
}

static void rewind_to_start(sr_player *player) {
    player->rest = sr_reader_over(player->body);
    player->block.ticks_left = 0;
    player->tick = 0;
    player->agreed_ticks = 0;
    sr_inputs_init(&player->inputs, &player->header);
}

sr_player *sr_player_create(const void *replay, size_t size, sr_error *error) {
    if (size > SR_MAX_REPLAY_BYTES) {
        sr_error_set(error, SR_ERROR_TOO_LARGE, "the replay is larger than the limit of %u MiB",
                     SR_MAX_REPLAY_BYTES >> 20);
        return NULL;
    }
    sr_player *player = calloc(1, sizeof *player + size);
    if (!player) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    if (size > 0) {
        memcpy(player->file, replay, size);
    }
    if (!sr_player_scan(player, size, error)) {
        free(player);
        return NULL;
    }
    rewind_to_start(player);
    return player;
}

void sr_player_destroy(sr_player *player) {
    free(player);
}

const sr_header *sr_player_header(const sr_player *player) {
    return &player->header;
}

const sr_claim *sr_player_claim(const sr_player *player) {
    return &player->claim;
}

bool sr_player_start(sr_player *player, uint64_t start_hash) {
    rewind_to_start(player);
    player->digest = sr_chain(player->header.seed, start_hash);
    player->started = true;
    player->parted = (uint32_t)player->digest != player->start_check;
    player->parted_from = player->parted_to = -1;
    return !player->parted;
}

const sr_inputs *sr_player_next(sr_player *player) {
    sr_block *block = &player->block;
    if (player->tick == player->claim.ticks) {
        return NULL;
    }
    while (block->ticks_left == 0) {
        sr_section section = sr_section_get(&player->rest, true);
        if (section.tag == SR_SECTION_TICKS) {
            sr_block_open(block, section.payload);
        }
    }
    if (player->inputs_changed) {
        sr_inputs_begin_tick(&player->inputs);
    }
    player->inputs_changed = block->quiet_ticks == 0;
    if (player->inputs_changed) {
        sr_changes_get(&block->bits, &player->inputs);
        block->quiet_ticks = sr_bits_get_number(&block->bits);
    } else {
        block->quiet_ticks--;
    }
    block->ticks_left--;
    player->tick++;
    return &player->inputs;
}

bool sr_player_commit(sr_player *player, uint64_t hash) {
    player->digest = sr_chain(player->digest, hash);
    if (player->block.ticks_left > 0 || player->parted) {
        return !player->parted;
    }
    if ((uint32_t)player->digest == player->block.checkpoint) {
        player->agreed_ticks = player->tick;
        return true;
    }
    player->parted = true;
    player->parted_from = (int32_t)player->agreed_ticks;
    player->parted_to = (int32_t)player->tick - 1;
    return false;
}

uint64_t sr_player_digest(const sr_player *player) {
    return player->digest;
}

void sr_player_seek(sr_player *player, uint32_t tick, uint64_t digest) {
    if (tick < player->tick) {
        rewind_to_start(player);
    }
    while (player->tick < tick && sr_player_next(player)) {
        if (player->block.ticks_left == 0) {
            player->agreed_ticks = player->tick;
        }
    }
    player->digest = digest;
}
