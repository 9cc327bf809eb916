/* Checks a replay from end to end, before any of it is played. */
#include "base/fail.h"
#include "replay/header.h"
#include "replay/player.h"
#include "replay/section.h"

static bool damaged(sr_error *error, size_t offset, const char *why) {
    return sr_fail(error, SR_ERROR_DAMAGED, "the replay is damaged: the section at byte %u %s",
                   (unsigned)offset, why);
}

static bool too_long(sr_error *error) {
    return sr_fail(error, SR_ERROR_TOO_LONG, "the replay is longer than the limit of %u ticks",
                   SR_MAX_TICKS);
}

/* Reads a block's changes, and returns how many of its ticks are wholly there. */
static uint32_t count_playable(sr_block *block, sr_inputs *inputs) {
    uint32_t playable = 0;
    while (!block->bits.failed && block->quiet_ticks <= block->ticks_left - playable) {
        playable += block->quiet_ticks;
        if (playable == block->ticks_left) {
            return playable;
        }
        sr_inputs_begin_tick(inputs);
        sr_changes_get(&block->bits, inputs);
        playable += !block->bits.failed;
        block->quiet_ticks = sr_bits_get_number(&block->bits);
    }
    block->bits.failed = true;
    return playable;
}

static bool scan_ticks(sr_player *player, sr_section section, size_t offset, sr_error *error) {
    sr_block block;
    sr_block_open(&block, section.payload);
    if (block.ticks_left > SR_MAX_TICKS - player->claim.ticks) {
        return too_long(error);
    }
    player->claim.ticks += count_playable(&block, &player->inputs);
    return section.state == SR_SECTION_CUT || sr_bits_done(&block.bits) ||
           damaged(error, offset, "has inputs that cannot be read");
}

static bool scan_end(sr_player *player, sr_bytes payload, size_t offset, sr_error *error) {
    uint32_t ticks = player->claim.ticks;
    if (!sr_end_get(payload, &player->claim)) {
        return damaged(error, offset, "is a malformed end");
    }
    if (player->claim.ticks > SR_MAX_TICKS) {
        return too_long(error);
    }
    player->claim.truncated = false;
    return player->claim.ticks == ticks ||
           damaged(error, offset, "claims another number of ticks than the replay holds");
}

static bool scan_section(sr_player *player, sr_section section, size_t offset, sr_error *error) {
    if (section.state == SR_SECTION_BAD) {
        return damaged(error, offset, "has a wrong checksum or length");
    }
    if (section.tag == SR_SECTION_TICKS) {
        return scan_ticks(player, section, offset, error);
    }
    if (section.state == SR_SECTION_CUT) {
        return true;
    }
    switch (section.tag) {
    case SR_SECTION_END:
        return scan_end(player, section.payload, offset, error);
    case SR_SECTION_TIMING:
        return sr_timing_get(section.payload, &player->claim.timing) ||
               damaged(error, offset, "has malformed timing");
    case SR_SECTION_HEADER:
        return damaged(error, offset, "is a second header");
    default:
        return section.tag >= SR_SECTION_FIRST_OPTIONAL ||
               sr_fail(error, SR_ERROR_VERSION,
                       "the replay has a section of kind %u, which this Samerun does not know: "
                       "update it",
                       section.tag);
    }
}

static bool scan_header(sr_player *player, sr_reader *in, size_t size, sr_error *error) {
    size_t offset = size - in->left;
    sr_section section = sr_section_get(in, false);
    if (section.state == SR_SECTION_CUT) {
        return sr_fail(error, SR_ERROR_TRUNCATED,
                       "the replay is truncated after %u bytes, within its header", (unsigned)size);
    }
    if (section.state == SR_SECTION_BAD) {
        return scan_section(player, section, offset, error);
    }
    if (section.tag != SR_SECTION_HEADER ||
        !sr_header_get(section.payload, &player->header, &player->start_check)) {
        return damaged(error, offset, "is no header");
    }
    sr_error why;
    return sr_header_check(&player->header, SR_ERROR_DAMAGED, &why) ||
           sr_fail(error, why.status, "in the replay's header, %s", why.message);
}

bool sr_player_scan(sr_player *player, size_t size, sr_error *error) {
    sr_reader in = sr_reader_over((sr_bytes){player->file, size});
    if (!sr_preamble_get(&in, error) || !scan_header(player, &in, size, error)) {
        return false;
    }
    player->body = (sr_bytes){in.data, in.left};
    player->claim.truncated = true;
    sr_inputs_init(&player->inputs, &player->header);
    while (in.left > 0) {
        size_t offset = size - in.left;
        if (!player->claim.truncated) {
            return damaged(error, offset, "comes after the end");
        }
        if (!scan_section(player, sr_section_get(&in, false), offset, error)) {
            return false;
        }
    }
    return true;
}
