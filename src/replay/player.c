#include "replay/player.h"

#include "base/fail.h"
#include "replay/section.h"
#include "state/hash.h"

#include <assert.h>
#include <stdlib.h>

#define MIN_BOOKMARK_TICKS 1024u
#define MAX_BOOKMARKS 256u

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

static bool reserve_bookmarks(sr_player *player, sr_error *error) {
    uint32_t spread = player->claim.ticks / MAX_BOOKMARKS + 1;
    player->bookmark_ticks = spread > MIN_BOOKMARK_TICKS ? spread : MIN_BOOKMARK_TICKS;
    player->bookmarks =
        malloc((player->claim.ticks / player->bookmark_ticks + 1) * sizeof *player->bookmarks);
    return player->bookmarks || sr_fail_memory(error);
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
    if (!sr_player_scan(player, size, error) || !reserve_bookmarks(player, error)) {
        free(player);
        return NULL;
    }
    rewind_to_start(player);
    return player;
}

void sr_player_destroy(sr_player *player) {
    if (player) {
        free(player->bookmarks);
    }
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
    player->divergence = (sr_divergence){(uint32_t)player->digest != player->start_check, -1, -1};
    if (!player->proven.started || player->proven.start_digest != player->digest) {
        player->proven.started = true;
        player->proven.ticks = 0;
        player->proven.start_digest = player->proven.digest = player->digest;
        player->proven.divergence = player->divergence;
    }
    return !player->divergence.found;
}

const sr_inputs *sr_player_next(sr_player *player) {
    sr_block *block = &player->block;
    assert(player->tick <= player->claim.ticks);
    if (player->tick == player->claim.ticks) {
        return NULL;
    }
    if (player->tick == (player->bookmark_count + 1) * player->bookmark_ticks) {
        player->bookmarks[player->bookmark_count++] = (sr_bookmark){
            player->rest, *block, player->inputs, player->inputs_changed, player->agreed_ticks};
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

uint32_t sr_player_skip_repeats(sr_player *player) {
    sr_block *block = &player->block;
    uint32_t count = (player->bookmark_count + 1) * player->bookmark_ticks - player->tick;
    count = count < block->ticks_left ? count : block->ticks_left;
    count = count < block->quiet_ticks ? count : block->quiet_ticks;
    count = player->inputs_changed ? 0 : count;
    block->quiet_ticks -= count;
    block->ticks_left -= count;
    player->tick += count;
    return count;
}

bool sr_player_commit(sr_player *player, uint64_t hash) {
    bool extends_proof =
        player->tick == player->proven.ticks + 1 && player->digest == player->proven.digest;
    player->digest = sr_chain(player->digest, hash);
    if (player->block.ticks_left == 0 && !player->divergence.found) {
        if ((uint32_t)player->digest == player->block.checkpoint) {
            player->agreed_ticks = player->tick;
        } else {
            player->divergence =
                (sr_divergence){true, (int32_t)player->agreed_ticks, (int32_t)player->tick - 1};
        }
    }
    if (extends_proof) {
        player->proven.ticks = player->tick;
        player->proven.digest = player->digest;
        if (!player->proven.divergence.found) {
            player->proven.divergence = player->divergence;
        }
    }
    return !player->divergence.found;
}

uint64_t sr_player_digest(const sr_player *player) {
    return player->digest;
}

/* Goes to the last bookmark at or before `tick`, unless the player is nearer already. */
static void approach(sr_player *player, uint32_t tick) {
    assert(player->bookmark_count <= player->claim.ticks / player->bookmark_ticks);
    uint32_t count = tick / player->bookmark_ticks;
    count = count < player->bookmark_count ? count : player->bookmark_count;
    if (player->tick <= tick && player->tick >= count * player->bookmark_ticks) {
        return;
    }
    if (count == 0) {
        rewind_to_start(player);
        return;
    }
    const sr_bookmark *bookmark = &player->bookmarks[count - 1];
    player->rest = bookmark->rest;
    player->block = bookmark->block;
    player->inputs = bookmark->inputs;
    player->inputs_changed = bookmark->inputs_changed;
    player->agreed_ticks = bookmark->agreed_ticks;
    player->tick = count * player->bookmark_ticks;
}

void sr_player_seek(sr_player *player, uint32_t tick, uint64_t digest) {
    approach(player, tick);
    while (player->tick < tick && sr_player_next(player)) {
        if (player->block.ticks_left == 0) {
            player->agreed_ticks = player->tick;
        }
    }
    player->digest = digest;
}
