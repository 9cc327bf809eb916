/* What a frame remembers of its stamps while a game draws. */
#ifndef SR_VIEW_STAMPS_H
#define SR_VIEW_STAMPS_H

#include "view/list.h"

typedef struct sr_stamps {
    /* Looks go at the start of the list, so that a new one does not split a batch. They gather
     * here, and change places with the frame's reply while one is being drawn. */
    sr_writer aside;
    bool in_look;
    uint32_t look_count;
    struct sr_look_table *table;   /* NULL until the first stamp */
    size_t batch_start, batch_end; /* of the last batch's stamps, in the reply */
} sr_stamps;

void sr_stamps_begin(sr_stamps *stamps);

/* Moves the looks into `reply`, at `offset`. */
void sr_stamps_finish(sr_stamps *stamps, sr_writer *reply, size_t offset);

void sr_stamps_free(sr_stamps *stamps);

#endif
