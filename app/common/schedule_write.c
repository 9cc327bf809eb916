#include "common/schedule.h"

#include "common/json.h"
#include "common/schedule_raw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Events are written one by one, since a replay may hold millions. */
typedef struct listing {
    FILE *out;
    const sr_header *header;
    size_t flags;
    const char *line_start;
    size_t count;
    uint32_t tick;
    int values[SR_MAX_PLAYERS][SR_MAX_INPUTS];
} listing;

/* Takes `details`. The time is the middle of the tick, to the microsecond. */
static void write_event(listing *list, int player, json_t *details) {
    double ms = round((list->tick + 0.5) * 1e6 / list->header->rate) / 1e3;
    json_t *event = json_pack("{sf}", "ms", ms);
    json_object_update_new(event, details);
    if (list->header->players > 1) {
        json_object_set_new(event, "player", json_integer(player));
    }
    fprintf(list->out, "%s%s%s", list->count++ > 0 ? "," : "", list->line_start,
            list->line_start[0] ? "  " : "");
    json_dumpf(event, list->out, list->flags);
    json_decref(event);
}

static void write_changes(listing *list, const sr_inputs *inputs, int player, int input) {
    const sr_header_input *desc = &list->header->inputs[input];
    int channel = SR_PLAYER(player, input);
    int *value = &list->values[player][input];
    int toggles = sr_inputs_presses(inputs, channel) + sr_inputs_releases(inputs, channel);
    for (int i = 0; i < toggles; i++) {
        *value = !*value;
        write_event(list, player, json_pack("{ss si}", "input", desc->name, "value", *value));
    }
    if (*value != sr_inputs_value(inputs, channel)) {
        *value = sr_inputs_value(inputs, channel);
        /* Six decimals tell any two of 32,767 steps apart. */
        double share = round(*value * 1e6 / desc->steps) / 1e6;
        write_event(list, player, json_pack("{ss sf}", "input", desc->name, "value", share));
    }
}

static void write_raw_event(void *list, json_t *details) {
    write_event(list, 0, details);
}

static void write_tick(listing *list, const sr_inputs *inputs) {
    for (int player = 0; player < (int)list->header->players; player++) {
        for (int input = 0; input < (int)list->header->input_count; input++) {
            write_changes(list, inputs, player, input);
        }
        sr_bytes command = sr_inputs_command(inputs, player);
        if (command.size > 0) {
            write_event(list, player, json_pack("{so}", "command", json_of_hex(command)));
        }
    }
}

static json_t *json_of_summary(const sr_header *header, const sr_claim *claim) {
    json_t *inputs = json_array();
    for (uint32_t i = 0; i < header->input_count; i++) {
        json_array_append_new(inputs, json_pack("{ss si}", "name", header->inputs[i].name, "steps",
                                                header->inputs[i].steps));
    }
    json_t *summary = json_pack(
        "{sb ss sI so so so sI sI so sb sI sb}", "ok", !claim->truncated, "game", header->game,
        "rules", (json_int_t)header->rules, "seed", json_of_seed(header->seed), "params",
        json_of_params(header->params, header->param_count), "setup", json_of_hex(header->setup),
        "rate", (json_int_t)header->rate, "players", (json_int_t)header->players, "inputs", inputs,
        "cheated", header->cheats != 0, "ticks", (json_int_t)claim->ticks, "truncated",
        claim->truncated);
    json_object_update_new(
        summary,
        claim->truncated
            ? json_pack("{ss ss}", "reason", sr_status_name(SR_ERROR_TRUNCATED), "message",
                        "the replay is truncated: these are its events up to the cut")
            : json_pack("{sI sb so so}", "score", (json_int_t)claim->result.score, "finished",
                        claim->result.ended, "digest", json_of_digest(claim->digest), "stats",
                        json_of_stats(&claim->result)));
    json_object_update_new(summary,
                           json_pack("{sI sI sI}", "pauses", (json_int_t)claim->timing.pauses,
                                     "paused_ms", (json_int_t)claim->timing.paused_ms,
                                     "dropped_ticks", (json_int_t)claim->timing.dropped_ticks));
    return summary;
}

void schedule_write(sr_player *player, bool one_line, FILE *out) {
    listing list = {.out = out,
                    .header = sr_player_header(player),
                    .flags = (one_line ? JSON_LINE : JSON_LINE & ~JSON_COMPACT) | JSON_ENCODE_ANY,
                    .line_start = one_line ? "" : "\n  "};
    const char *gap = one_line ? "" : " ";
    json_t *summary = json_of_summary(list.header, sr_player_claim(player));
    const char *key;
    json_t *value;
    fputc('{', out);
    json_object_foreach(summary, key, value) {
        fprintf(out, "%s\"%s\":%s", list.line_start, key, gap);
        json_dumpf(value, out, list.flags);
        fputc(',', out);
    }
    json_decref(summary);

    fprintf(out, "%s\"events\":%s[", list.line_start, gap);
    raw_listing raw = {.write = write_raw_event, .user = &list};
    for (const sr_inputs *inputs; (inputs = sr_player_next(player)); list.tick++) {
        if (sr_inputs_are_raw(inputs)) {
            schedule_raw_write(&raw, inputs);
        } else {
            write_tick(&list, inputs);
        }
    }
    fprintf(out, "%s]%s}\n", list.line_start, one_line ? "" : "\n");
}
