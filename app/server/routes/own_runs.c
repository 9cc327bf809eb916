/* A player's own runs, and their streak. */
#include "common/list.h"
#include "server/routes/routes.h"
#include "server/store/runs.h"

#define RUNS_A_PAGE 25

typedef struct day_list {
    int64_t *days;
    size_t count;
} day_list;

/* A run of a daily board counts for that day, even if it arrived after midnight. */
static void add_day(void *user, const char *period_name, int64_t received_day) {
    day_list *list = user;
    period named;
    LIST_ADD(list->days, list->count) =
        period_named(CYCLE_DAILY, period_name, &named) ? named.start_ms / MS_PER_DAY : received_day;
}

static int compare_days(const void *a, const void *b) {
    return (int)(*(const int64_t *)a - *(const int64_t *)b);
}

/* UTC days in a row with a verified run. A streak lasts until a whole day has been missed. */
static json_t *describe_streak(call *c) {
    day_list list = {0};
    runs_visit_verified_days(c->db, c->who.id, add_day, &list);
    if (list.count > 0) {
        qsort(list.days, list.count, sizeof *list.days, compare_days);
    }
    int64_t last = -1;
    json_int_t length = 0;
    json_int_t best = 0;
    for (size_t i = 0; i < list.count; last = list.days[i++]) {
        length = list.days[i] - last > 1 ? 1 : length + list.days[i] - last;
        best = length > best ? length : best;
    }
    free(list.days);
    int64_t today = c->now_ms / MS_PER_DAY;
    return json_pack("{s:I, s:I, s:b}", "days", last >= today - 1 ? length : 0, "best_days", best,
                     "today", last >= today);
}

/* A banned player is answered too, since this is where they learn what became of their runs. */
bool route_own_runs(call *c) {
    int64_t before = INT64_MAX;
    if (!c->who.id) {
        return problem_set(&c->cause, REASON_UNAUTHORIZED);
    }
    if (!call_read_number(c, "before", 1, INT64_MAX, &before)) {
        return false;
    }
    int64_t ids[RUNS_A_PAGE + 1];
    size_t count = runs_of_player(c->db, c->who.id, before, ids, RUNS_A_PAGE + 1);
    json_t *runs = json_array();
    run found;
    for (size_t i = 0; i < count && i < RUNS_A_PAGE; i++) {
        if (run_find(c->db, ids[i], &found)) {
            json_array_append_new(runs, run_describe(c->db, &found));
        }
    }
    return call_reply(c, 200,
                      json_pack("{s:s, s:o, s:o, s:b}", "name", c->who.name, "streak",
                                describe_streak(c), "runs", runs, "more", count > RUNS_A_PAGE));
}
