#include "client/relay.h"

#include "client/reporter.h"
#include "common/clock.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct relay {
    reporter *reports;
    sr_receipt_book book;
    size_t length;
    char line[BUFSIZ + 1];
} relay;

static void end_line(relay *self) {
    self->line[self->length] = '\0';
    sr_bytes text = {(const uint8_t *)self->line, self->length};
    sr_receipt report;
    if (sr_receipt_parse(&text, &report) == SR_RECEIPT_REPORT) {
        sr_receipt_book_note_report(&self->book, &report, wall_clock_ms());
        reporter_send(self->reports, self->line);
    } else {
        fwrite(self->line, 1, self->length, stderr);
    }
    self->length = 0;
}

/* Returns false at the end of the input. */
static bool read_lines(relay *self, int fd) {
    char bytes[BUFSIZ];
    ssize_t count = read(fd, bytes, sizeof bytes);
    for (ssize_t i = 0; i < count; i++) {
        self->line[self->length++] = bytes[i];
        if (bytes[i] == '\n' || self->length == BUFSIZ) {
            end_line(self);
        }
    }
    if (count > 0 || (count < 0 && errno == EINTR)) {
        return true;
    }
    end_line(self);
    return false;
}

json_t *relay_reports(const char *url, int fd, sr_error *error) {
    relay *self = calloc(1, sizeof *self);
    if (!self || !(self->reports = reporter_open(url))) {
        free(self);
        (void)sr_fail_memory(error);
        return NULL;
    }
    while (fd >= 0 || reporter_is_busy(self->reports)) {
        if (reporter_wait(self->reports, fd) && !read_lines(self, fd)) {
            fd = -1;
        }
        for (const char *answer; (answer = reporter_take(self->reports));) {
            sr_receipt_book_add(&self->book, answer, wall_clock_ms());
        }
    }
    json_t *receipts =
        self->book.sent_count > 0 ? json_string(sr_receipt_book_text(&self->book)) : NULL;
    if (!receipts) {
        sr_error_set(error, SR_ERROR_INVALID,
                     "no progress report arrived on standard input: print each result of "
                     "sr_progress_poll on a line, and flush it");
    }
    reporter_close(self->reports);
    free(self);
    return receipts;
}
