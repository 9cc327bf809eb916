#include "server/boards/export.h"

#include "common/csv.h"
#include "common/json.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"
#include "server/store/queue.h"
#include "server/store/ranking.h"
#include "server/store/runs.h"

#include <errno.h>

#define PAGE_ENTRIES 1000

static json_t *describe_for_operator(store *db, const server_keys *keys, const board_period *played,
                                     int64_t now_ms) {
    int64_t id = played->board.id;
    json_t *json = board_period_describe(keys, played, now_ms);
    json_object_set(json, "settings", played->board.settings);
    json_object_set(json, "verifier", json_object_get(played->release.spec, "verifier"));
    json_object_set_new(json, "total",
                        json_integer(ranking_total(db, (ranking){id, played->period.name})));
    json_object_set_new(json, "pending", json_integer(queue_length(db, id)));
    json_object_set_new(json, "flagged", json_integer(runs_count(db, id, RUN_FLAGGED)));
    release next;
    if (release_find_at(db, id, NEVER_MS, &next) && next.rules != played->release.rules) {
        json_object_set_new(json, "next_rules", json_integer(next.rules));
    }
    release_free(&next);
    return json;
}

json_t *export_boards(store *db, int64_t now_ms) {
    json_t *boards = json_array();
    server_keys keys;
    board_period played = {0};
    keys_load(db, &keys);
    for (int64_t id = 0; board_find_next(db, id, &played.board); board_period_free(&played)) {
        id = played.board.id;
        if (board_period_find_at(db, now_ms, &played)) {
            json_array_append_new(boards, describe_for_operator(db, &keys, &played, now_ms));
        }
    }
    board_period_free(&played);
    return boards;
}

typedef struct writer {
    FILE *out;
    bool as_json;
    json_t *stat_names; /* an object whose keys are the last columns */
    int64_t written;
} writer;

static void write_csv_row(const writer *to, const json_t *entry) {
    fprintf(to->out, "%s,%lld,", json_text_at(entry, "period"), json_integer_at(entry, "rank"));
    csv_write_text(json_text_at(entry, "name"), to->out);
    static const char *const numbers[] = {"score", "run", "player", "ticks", "received_ms"};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        fprintf(to->out, ",%lld", json_integer_at(entry, numbers[i]));
    }
    const json_t *stats = json_object_get(entry, "stats");
    const char *name;
    json_t *unused;
    json_object_foreach(to->stat_names, name, unused) {
        fputc(',', to->out);
        if (json_object_get(stats, name)) {
            fprintf(to->out, "%lld", json_integer_at(stats, name));
        }
    }
    fputs("\r\n", to->out);
}

static void write_period(store *db, ranking of, writer *to) {
    size_t count = PAGE_ENTRIES;
    for (int64_t offset = 0; count == PAGE_ENTRIES; offset += PAGE_ENTRIES) {
        json_t *page = ranking_page(db, of, offset, PAGE_ENTRIES);
        count = json_array_size(page);
        for (size_t i = 0; i < count; i++) {
            json_t *entry = json_array_get(page, i);
            json_object_set_new(entry, "period", json_string(of.period));
            if (to->as_json) {
                fputs(to->written++ ? "," : "", to->out);
                json_dumpf(entry, to->out, JSON_LINE);
            } else {
                write_csv_row(to, entry);
            }
        }
        json_decref(page);
    }
}

/* Stats change only with the rules, so each period's best run shows them. */
static void write_csv_heading(store *db, int64_t board_id, const json_t *periods, writer *to) {
    for (size_t i = 0; i < json_array_size(periods); i++) {
        ranking of = {board_id, json_text_at(json_array_get(periods, i), "period")};
        json_t *best = ranking_page(db, of, 0, 1);
        json_object_update(to->stat_names, json_object_get(json_array_get(best, 0), "stats"));
        json_decref(best);
    }
    fputs("period,rank,name,score,run,player,ticks,received_ms", to->out);
    const char *name;
    json_t *unused;
    json_object_foreach(to->stat_names, name, unused) {
        fputc(',', to->out);
        csv_write_text(name, to->out);
    }
    fputs("\r\n", to->out);
}

void export_entries(store *db, int64_t board_id, const char *period_name, bool as_json, FILE *out) {
    json_t *periods =
        period_name ? json_pack("[{s:s}]", "period", period_name) : ranking_periods(db, board_id);
    writer to = {.out = out, .as_json = as_json, .stat_names = json_object()};
    if (as_json) {
        fputs("{\"ok\":true,\"entries\":[", out);
    } else {
        write_csv_heading(db, board_id, periods, &to);
    }
    for (size_t i = 0; i < json_array_size(periods); i++) {
        write_period(db, (ranking){board_id, json_text_at(json_array_get(periods, i), "period")},
                     &to);
    }
    fputs(as_json ? "]}\n" : "", out);
    if (fflush(out) != 0 || ferror(out)) {
        store_fail(db, "cannot write the export: %s", strerror(errno));
    }
    json_decref(to.stat_names);
    json_decref(periods);
}
