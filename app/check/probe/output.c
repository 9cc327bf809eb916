/* Writes the records of protocol.h. They go to a file, since a game may print. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <unwind.h>

#define SEEN_SLOTS 1024

static FILE *out;

bool sr_probe_output_open(const char *path) {
    static char buffer[1 << 16];
    out = fopen(path, "wb");
    return out && setvbuf(out, buffer, _IOFBF, sizeof buffer) == 0;
}

void sr_probe_output_flush(void) {
    if (out) {
        fflush(out);
    }
}

void sr_probe_output_mute(void) {
    out = NULL;
}

/* By hand: this runs every tick, under emulators too. */
static void put_hex(uint64_t number, char end) {
    char text[17];
    size_t start = sizeof text;
    text[--start] = end;
    do {
        text[--start] = "0123456789abcdef"[number & 15];
        number >>= 4;
    } while (number);
    fwrite(text + start, 1, sizeof text - start, out);
}

static void put_text(const char *text, char end) {
    for (; text && *text; text++) {
        putc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
    putc(end, out);
}

static void put_stack(const sr_probe_stack *stack) {
    if (stack && stack->site.file) {
        fprintf(out, "@%d:", stack->site.line);
        put_text(stack->site.file, '\n');
        return;
    }
    for (int i = 0; stack && i < stack->depth; i++) {
        put_hex(stack->addresses[i], ' ');
    }
    putc('\n', out);
}

void sr_probe_put(const sr_probe_record *record) {
    if (!out) {
        return;
    }
    fprintf(out, "%d\t%ld\t%d\t", (int)record->tag, (long)sr_probe.tick, (int)sr_probe.phase);
    put_text(record->name, '\t');
    fprintf(out, "%lu\t", (unsigned long)record->type);
    put_hex(record->bits, '\t');
    put_text(record->text, '\t');
    put_stack(record->stack);
}

void sr_probe_put_digest(uint64_t digest) {
    putc('#', out);
    put_hex(digest, ' ');
    put_hex(sr_probe.decisions, '\n');
}

static _Unwind_Reason_Code take_frame(struct _Unwind_Context *context, void *user) {
    sr_probe_stack *stack = user;
    int is_exact = 0; /* where a signal struck; any other address is just past its call */
#ifdef __arm__
    uintptr_t address = _Unwind_GetIP(context);
#else
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
#endif
    if (address != 0) {
        stack->addresses[stack->depth++] = is_exact ? address : address - 1;
    }
    return stack->depth < SR_PROBE_STACK_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void sr_probe_stack_take(sr_probe_stack *stack) {
    *stack = (sr_probe_stack){0};
    _Unwind_Backtrace(take_frame, stack);
}

void sr_probe_put_here(sr_probe_record record) {
    sr_probe_stack stack;
    sr_probe_stack_take(&stack);
    record.stack = &stack;
    sr_probe_put(&record);
}

bool sr_probe_first_time(uintptr_t key) {
    static uintptr_t seen[SEEN_SLOTS];
    static size_t count;
    size_t slot = key % SEEN_SLOTS;
    while (seen[slot] != 0 && seen[slot] != key) {
        slot = (slot + 1) % SEEN_SLOTS;
    }
    if (seen[slot] == key || count == SEEN_SLOTS / 2) {
        return false;
    }
    seen[slot] = key;
    count++;
    return true;
}

void sr_probe_refuse(const sr_error *error) {
    sr_probe_put(
        &(sr_probe_record){.tag = SR_PROBE_REFUSED, .bits = error->status, .text = error->message});
    sr_probe_output_flush();
    _Exit(1);
}
