/* Writes stamps: each look once a frame, and stamps that follow each other as one command. */
#include "view/frame_state.h"

#include <stdlib.h>

#define SLOTS (2 * SR_MAX_STAMP_LOOKS)
#define NO_LOOK UINT32_MAX

typedef struct look {
    sr_stamp stamp;
    uint32_t variant;
} look;

typedef struct sr_look_table {
    uint16_t slots[SLOTS]; /* open addressing: a look's number plus 1, or 0 */
    look looks[SR_MAX_STAMP_LOOKS];
} sr_look_table;

void sr_stamps_begin(sr_stamps *stamps) {
    if (stamps->look_count > 0) {
        memset(stamps->table->slots, 0, sizeof stamps->table->slots);
    }
    sr_writer_clear(&stamps->aside);
    *stamps = (sr_stamps){.aside = stamps->aside, .table = stamps->table};
}

void sr_stamps_finish(sr_stamps *stamps, sr_writer *reply, size_t offset) {
    size_t size = stamps->aside.size;
    reply->failed |= stamps->aside.failed;
    if (size > 0 && !reply->failed && sr_put_space(reply, size)) {
        uint8_t *start = reply->data + offset;
        memmove(start + size, start, reply->size - size - offset);
        memcpy(start, stamps->aside.data, size);
    }
}

void sr_stamps_free(sr_stamps *stamps) {
    sr_writer_free(&stamps->aside);
    free(stamps->table);
}

static void swap_writers(sr_frame *frame) {
    sr_writer reply = frame->reply;
    frame->reply = frame->stamps.aside;
    frame->stamps.aside = reply;
    frame->stamps.in_look = !frame->stamps.in_look;
}

/* Fills in the u32 that ends at `end`. */
static void patch(sr_writer *out, size_t end, size_t value) {
    if (!out->failed) {
        sr_store_le(out->data + end - sizeof(uint32_t), value, sizeof(uint32_t));
    }
}

static bool put_look(sr_frame *frame, const sr_stamp *stamp, uint32_t variant) {
    const sr_rect box = stamp->box;
    const uint32_t depth = frame->depth;
    swap_writers(frame);
    frame->depth = 0;
    const sr_list_command head = {SR_SHAPE_LOOK, {box.x, box.y, box.width, box.height}, {0}};
    bool written = sr_frame_put_head(frame, &head, 0);
    if (written) {
        size_t start = frame->reply.size;
        stamp->draw(frame, variant);
        patch(&frame->reply, start, frame->reply.size - start);
    }
    frame->depth = depth;
    swap_writers(frame);
    return written;
}

/* By content, not by address: a game may make its sr_stamp on the stack. */
static bool is_look(const look *known, const sr_stamp *stamp, uint32_t variant) {
    const sr_rect *a = &known->stamp.box;
    const sr_rect *b = &stamp->box;
    return known->variant == variant && known->stamp.draw == stamp->draw && a->x == b->x &&
           a->y == b->y && a->width == b->width && a->height == b->height;
}

/* Returns the look's number, having written the look if this is its first use in the frame. */
static uint32_t find_look(sr_frame *frame, const sr_stamp *stamp, uint32_t variant) {
    sr_stamps *stamps = &frame->stamps;
    if (!stamps->table && !(stamps->table = calloc(1, sizeof *stamps->table))) {
        frame->reply.failed = true;
        return NO_LOOK;
    }
    sr_look_table *table = stamps->table;
    uint32_t key = (uint32_t)(uintptr_t)stamp->draw * 0x85ebca6bu + variant;
    uint32_t slot = (key * 0x9e3779b1u >> 16) % SLOTS;
    for (; table->slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        if (is_look(&table->looks[table->slots[slot] - 1], stamp, variant)) {
            return table->slots[slot] - 1u;
        }
    }
    if (stamps->look_count == SR_MAX_STAMP_LOOKS || !put_look(frame, stamp, variant)) {
        return NO_LOOK;
    }
    table->looks[stamps->look_count] = (look){*stamp, variant};
    table->slots[slot] = (uint16_t)++stamps->look_count;
    return stamps->look_count - 1;
}

/* Adds a stamp to the last command if that is a batch, and to a new one if not. */
static uint8_t *extend_batch(sr_frame *frame) {
    sr_stamps *stamps = &frame->stamps;
    if (stamps->batch_end != frame->reply.size) {
        if (!sr_frame_put_head(frame, &(sr_list_command){.op = SR_SHAPE_STAMPS},
                               SR_LIST_STAMP_BYTES)) {
            return NULL;
        }
        stamps->batch_start = frame->reply.size;
    } else if (!sr_frame_has_room(frame, SR_LIST_STAMP_BYTES)) {
        return NULL;
    }
    uint8_t *space = sr_put_space(&frame->reply, SR_LIST_STAMP_BYTES);
    stamps->batch_end = frame->reply.size;
    patch(&frame->reply, stamps->batch_start, stamps->batch_end - stamps->batch_start);
    return space;
}

void sr_draw_stamp(sr_frame *frame, const sr_stamp *stamp, uint32_t variant, float x, float y,
                   float scale, float angle, sr_color tint) {
    if (!stamp || !stamp->draw || frame->stamps.in_look || !sr_list_stamp_ok(x, y, scale, angle)) {
        return;
    }
    uint32_t number = find_look(frame, stamp, variant);
    uint8_t *space = number == NO_LOOK ? NULL : extend_batch(frame);
    if (space) {
        sr_store_f32(space, x);
        sr_store_f32(space + 4, y);
        sr_store_f32(space + 8, scale);
        sr_store_f32(space + 12, angle);
        sr_store_le(space + 16, tint, sizeof tint);
        sr_store_le(space + 20, number, sizeof number);
    }
}
