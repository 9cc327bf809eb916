#include "net/chance.h"

#include "base/fail.h"
#include "base/sha256.h"

#include <stdlib.h>

_Static_assert(sizeof(sr_link) == SR_MAX_COMMAND_BYTES, "a link is a command");

static sr_link link_before(const uint8_t bytes[SR_COMMITMENT_BYTES]) {
    sr_sha256 hash = sr_sha256_of((sr_bytes){bytes, SR_COMMITMENT_BYTES});
    sr_link before;
    memcpy(before.bytes, hash.bytes, sizeof before.bytes);
    return before;
}

sr_chance_chain *sr_chance_chain_create(const uint8_t secret[SR_COMMITMENT_BYTES], uint32_t ticks) {
    uint32_t strides = ticks / SR_CHAIN_STRIDE + 1;
    sr_chance_chain *chain = malloc(sizeof *chain + strides * sizeof(sr_link));
    if (!chain) {
        return NULL;
    }
    sr_link link = link_before(secret);
    for (uint32_t stride = strides; stride-- > 0;) {
        chain->lasts[stride] = link;
        for (uint32_t i = 0; i < SR_CHAIN_STRIDE; i++) {
            link = link_before(link.bytes);
        }
    }
    chain->commitment = link;
    return chain;
}

sr_command sr_chance_chain_give(sr_chance_chain *chain, uint32_t tick) {
    if (tick % SR_CHAIN_STRIDE == 0) {
        chain->stride[SR_CHAIN_STRIDE - 1] = chain->lasts[tick / SR_CHAIN_STRIDE];
        for (uint32_t i = SR_CHAIN_STRIDE - 1; i > 0; i--) {
            chain->stride[i - 1] = link_before(chain->stride[i].bytes);
        }
    }
    sr_command command = {.size = sizeof(sr_link)};
    memcpy(command.bytes, chain->stride[tick % SR_CHAIN_STRIDE].bytes, sizeof(sr_link));
    return command;
}

bool sr_chance_follows(sr_link *last, const sr_command *command) {
    if (command->size != sizeof *last) {
        return false;
    }
    sr_link before = link_before(command->bytes);
    bool follows = memcmp(&before, last, sizeof before) == 0;
    memcpy(last->bytes, command->bytes, sizeof last->bytes);
    return follows;
}

static bool check_chain(sr_player *player, uint8_t commitment[SR_COMMITMENT_BYTES],
                        sr_error *error) {
    const sr_inputs *inputs = sr_player_next(player);
    if (!inputs || inputs->commands[inputs->players - 1].size == 0) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED, "the replay has no chance from a server");
    }
    const sr_command *command = &inputs->commands[inputs->players - 1];
    sr_link last = link_before(command->bytes);
    memcpy(commitment, last.bytes, sizeof last.bytes);
    for (uint32_t tick = 0; inputs; tick++) {
        if (!sr_chance_follows(&last, &inputs->commands[inputs->players - 1])) {
            return sr_fail(error, SR_ERROR_CHEAT,
                           "the chance of tick %u is not what the server had committed to", tick);
        }
        inputs = sr_player_next(player);
    }
    return true;
}

bool sr_match_check_chance(const void *replay, size_t size, uint8_t commitment[SR_COMMITMENT_BYTES],
                           sr_error *error) {
    sr_player *player = sr_player_create(replay, size, error);
    bool holds = player && check_chain(player, commitment, error);
    sr_player_destroy(player);
    return holds;
}
