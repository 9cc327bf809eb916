#include "sim/integer.h"

#include <samerun/stage.h>
#include <string.h>

struct sr_stage_filler {
    sr_stage *stage;
    const sr_stage_desc *desc;
};

void sr_stage_add(sr_chunk *chunk, sr_collider obstacle) {
    const sr_stage_desc *desc = chunk->filler->desc;
    if (*desc->count >= desc->capacity) {
        SR_DEV_NOTE(SR_DEV_FULL, chunk->filler->stage, desc->capacity, 0, 0);
        chunk->filler->stage->dropped++;
        return;
    }
    desc->obstacles[(*desc->count)++] = obstacle;
}

static void refill(sr_stage *stage, const sr_stage_desc *desc, sr_fx size) {
    sr_stage_filler filler = {stage, desc};
    memset(desc->obstacles, 0, *desc->count * sizeof *desc->obstacles);
    *desc->count = 0;
    stage->dropped = 0;
    for (int64_t row = stage->top; row < stage->top + stage->rows; row++) {
        for (int64_t column = stage->left; column < stage->left + stage->columns; column++) {
            sr_chunk chunk = {
                .column = column,
                .row = row,
                .bounds = {{column * size, row * size}, {(column + 1) * size, (row + 1) * size}},
                .rng = sr_rng_keyed_xy(&stage->stream, column, row),
                .user = desc->user,
                .filler = &filler};
            desc->make(&chunk);
        }
    }
}

static uint32_t chunks_from(int64_t first, sr_fx high, sr_fx size) {
    return (uint32_t)held_within(floor_div(high, size) - first + 1, 0, SR_STAGE_MAX_SIDE_CHUNKS);
}

bool sr_stage_update(sr_stage *stage, const sr_stage_desc *desc, sr_box area) {
    const sr_fx size = greater(desc->chunk_size, 1);
    const int64_t left = floor_div(area.min.x, size);
    const int64_t top = floor_div(area.min.y, size);
    const uint32_t columns = chunks_from(left, area.max.x, size);
    const uint32_t rows = chunks_from(top, area.max.y, size);
    if (left == stage->left && top == stage->top && columns == stage->columns &&
        rows == stage->rows) {
        return false;
    }
    stage->left = left;
    stage->top = top;
    stage->columns = columns;
    stage->rows = rows;
    refill(stage, desc, size);
    return true;
}
