/* Reports what the library's development events show: fixed-point overflow, broken draw budgets and
 * two streams that give the same numbers. */
#include "../probe.h"
#include "wrapped.h"

#include <stdio.h>
#include <string.h>

#define RECENT_DRAWS 4096
#define STREAM_SLOTS 1024

typedef struct past_draw {
    const sr_rng *stream;
    uint64_t count;
    sr_site site;
} past_draw;

static bool is_watching;
static past_draw recent[RECENT_DRAWS];
static size_t draw_count;
static const sr_rng *last_with_key[STREAM_SLOTS];
static const sr_arena *scratch;

static bool is_first_at(const sr_dev_event *event) {
    const uintptr_t kinds = 8;
    uintptr_t place = (uintptr_t)event->site.file * 31 + (uintptr_t)event->site.line;
    return sr_probe_first_time((place + 1) * kinds + (uintptr_t)event->kind);
}

/* A stream's path is that of its first member, without ".key". */
static void take_stream_path(void *user, const sr_probe_leaf *leaf) {
    const char *dot = strrchr(leaf->path, '.');
    snprintf(user, SR_PATH_SIZE, "%.*s", dot ? (int)(dot - leaf->path) : 0, leaf->path);
}

static const char *stream_path(const sr_rng *stream, char path[SR_PATH_SIZE]) {
    size_t offset;
    path[0] = '\0';
    if (sr_probe_in_state(stream, &offset)) {
        sr_probe_each_leaf(offset, 1, take_stream_path, path);
    }
    return path;
}

/* Whether the stream outlives the tick. Copies, as in a budget, are meant to repeat their source.
 */
static bool is_kept(const sr_rng *stream) {
    size_t offset;
    if (sr_probe.game->schema) {
        return sr_probe_in_state(stream, &offset);
    }
    return !sr_probe_on_stack(stream) &&
           (uintptr_t)stream - (uintptr_t)scratch->base >= scratch->capacity;
}

/* A stream that was only moved, as in a swap with the last, leaves a copy that is not ahead. */
static void on_use(const sr_rng *stream) {
    if (!is_kept(stream)) {
        return;
    }
    const sr_rng **slot = &last_with_key[stream->key % STREAM_SLOTS];
    const sr_rng *other = *slot;
    if (!other || other == stream || other->key != stream->key || other->draws <= stream->draws) {
        *slot = stream;
    } else if (sr_probe_first_time(SR_PROBE_SAME_STREAM)) {
        char paths[2][SR_PATH_SIZE];
        sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_SAME_STREAM,
                                            .name = stream_path(stream, paths[0]),
                                            .bits = stream->key,
                                            .text = stream_path(other, paths[1])});
    }
}

static void on_draw(const sr_dev_event *event) {
    const sr_rng *stream = event->subject;
    recent[draw_count++ % RECENT_DRAWS] = (past_draw){stream, stream->draws, event->site};
    on_use(stream);
}

/* The earliest remembered draw of those that went past the budget. */
static sr_site first_draw_over(const sr_rng_budget *budget) {
    sr_site site = {NULL, 0};
    for (size_t age = 1; age <= draw_count && age <= RECENT_DRAWS; age++) {
        const past_draw *draw = &recent[(draw_count - age) % RECENT_DRAWS];
        if (draw->stream == &budget->rng) {
            site = draw->site;
            if (draw->count <= budget->first + budget->allowed) {
                break;
            }
        }
    }
    return site;
}

typedef struct key_search {
    uint64_t key;
    char path[SR_PATH_SIZE];
} key_search;

static void find_key(void *user, const sr_probe_leaf *leaf) {
    key_search *search = user;
    if (!search->path[0] && leaf->schema->type == SR_TYPE_U64 &&
        sr_probe_unsigned(sr_probe.state + leaf->offset, leaf->size) == search->key) {
        take_stream_path(search->path, leaf);
    }
}

static void on_budget(const sr_dev_event *event) {
    const sr_rng_budget *budget = event->subject; /* its stream is its first member */
    key_search source = {budget->rng.key, ""};
    if (sr_probe.game->schema) {
        sr_probe_each_leaf(0, sr_probe.game->schema->size, find_key, &source);
    }
    char text[96];
    snprintf(text, sizeof text, "%lld draws against a budget of %lld", (long long)event->values[1],
             (long long)event->values[0]);
    sr_probe_stack stack;
    sr_probe_stack_take(&stack);
    stack.site = first_draw_over(budget);
    sr_probe_put(&(sr_probe_record){
        .tag = SR_PROBE_BUDGET, .name = source.path, .text = text, .stack = &stack});
    stack.site = event->site;
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_BUDGET_END, .stack = &stack});
}

static void on_arithmetic(sr_probe_tag tag, const sr_dev_event *event) {
    char text[3 * (SR_FX_TEXT_SIZE + 2)] = "";
    bool takes_fx = event->function && strncmp(event->function, "sr_fx_", 6) == 0 &&
                    strncmp(event->function, "sr_fx_from_", 11) != 0;
    /* Arguments that a function does not have are reported as 0. */
    int count = event->values[2] ? 3 : 1 + (event->values[1] != 0);
    for (int i = 0; takes_fx && i < count; i++) {
        char number[SR_FX_TEXT_SIZE];
        sr_fx_format(event->values[i], number);
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s%s", i ? ", " : "", number);
    }
    sr_probe_put_here((sr_probe_record){.tag = tag, .name = event->function, .text = text});
}

static bool is_watched(void) {
    return is_watching && sr_probe_simulating() && !sr_probe.aside;
}

/* A budget's draws come from a copy, so this is all that shows of its stream being used. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(sr_rng_budget, sr_rng_budget_begin, (sr_rng * stream, uint64_t draws)) {
    if (is_watched() && draws > 0) {
        on_use(stream);
    }
    return __real_sr_rng_budget_begin(stream, draws);
}

static void event(const sr_dev_event *seen) {
    if (!is_watched()) {
        return;
    }
    if (seen->kind == SR_DEV_DRAW) {
        on_draw(seen);
    } else if (seen->kind == SR_DEV_BUDGET && is_first_at(seen)) {
        on_budget(seen);
    } else if (seen->kind == SR_DEV_OVERFLOW && is_first_at(seen)) {
        on_arithmetic(SR_PROBE_OVERFLOW, seen);
    } else if (seen->kind == SR_DEV_DOMAIN && is_first_at(seen)) {
        on_arithmetic(SR_PROBE_DOMAIN, seen);
    }
}

static void start(void) {
    is_watching = sr_probe_setting("watch");
}

static void enter(void) {
    if (sr_probe_simulating()) {
        scratch = sr_ctx_scratch(sr_probe.ctx);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .event = event)
