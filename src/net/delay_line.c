#include "net/delay_line.h"

#include <assert.h>

static sr_reader rest_of(const sr_delay_line *line) {
    sr_reader rest = sr_reader_over(sr_writer_bytes(&line->waiting));
    sr_get_raw(&rest, line->taken_bytes);
    return rest;
}

void sr_delay_line_put(sr_delay_line *line, int64_t due_ns, sr_bytes message) {
    sr_writer *waiting = &line->waiting;
    if (line->taken_bytes > waiting->size / 2) {
        waiting->size -= line->taken_bytes;
        memmove(waiting->data, waiting->data + line->taken_bytes, waiting->size);
        line->taken_bytes = 0;
    }
    bool is_held_up = waiting->size > 0 && due_ns < line->last_due_ns;
    line->last_due_ns = is_held_up ? line->last_due_ns : due_ns;
    sr_put_u64(waiting, (uint64_t)line->last_due_ns);
    sr_put_blob(waiting, message.data, message.size);
}

int64_t sr_delay_line_due_ns(const sr_delay_line *line) {
    sr_reader rest = rest_of(line);
    return rest.left > 0 && !line->waiting.failed ? (int64_t)sr_get_u64(&rest) : INT64_MAX;
}

sr_bytes sr_delay_line_take(sr_delay_line *line) {
    sr_reader rest = rest_of(line);
    sr_get_u64(&rest);
    sr_bytes message = sr_get_blob(&rest);
    assert(!rest.failed);
    line->taken_bytes = line->waiting.size - rest.left;
    return message;
}

void sr_delay_line_cut(sr_delay_line *line) {
    line->waiting.size = line->taken_bytes = 0;
}
