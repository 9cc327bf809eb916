/* A tick's changes of input as bits: the body of a replay's ticks sections. */
#ifndef SR_INPUT_CHANGES_H
#define SR_INPUT_CHANGES_H

#include "input/inputs.h"

/* More than the changes of any one tick take: 7 bytes a channel and 20 a command. */
#define SR_MAX_TICK_BYTES 2048

/* Bits go from each byte's highest to its lowest. The caller leaves room. */
typedef struct sr_bit_writer {
    uint8_t *data;
    size_t count;
} sr_bit_writer;

typedef struct sr_bit_reader {
    sr_bytes bytes;
    size_t position;
    bool failed;
} sr_bit_reader;

/* An Exp-Golomb code. */
void sr_bits_put_number(sr_bit_writer *out, uint32_t value);
uint32_t sr_bits_get_number(sr_bit_reader *in);

/* Forgets the bits after the first `count`. */
void sr_bits_cut(sr_bit_writer *out, size_t count);

/* Whether nothing is left but the zeros that fill the last byte. */
bool sr_bits_done(const sr_bit_reader *in);

/* `before` holds the channels as they were when the tick began. */
bool sr_changes_exist(const sr_inputs *inputs, const sr_channel *before);
void sr_changes_put(sr_bit_writer *out, const sr_inputs *inputs, const sr_channel *before);

/* Applies one tick's changes, or fails the reader. */
void sr_changes_get(sr_bit_reader *in, sr_inputs *inputs);

#endif
