#include "server/routes/routes.h"

bool route_health(call *c) {
    if (c->shared->is_stopping) {
        return problem_set_detail(&c->cause, REASON_BUSY, "it stops once its matches have ended");
    }
    health_fault fault = health_read(&c->shared->health, c->now_ms);
    if (fault != HEALTH_OK) {
        return problem_set_detail(&c->cause, REASON_UNAVAILABLE, "%s", health_explain(fault));
    }
    store_check(c->db);
    return call_reply(c, 200, json_pack("{s:b, s:s}", "ok", true, "version", SR_VERSION));
}

/* This process's counts are given even while the database is down, when they matter most. */
bool route_metrics(call *c) {
    if (!c->asked->from_this_machine && !c->shared->config.public_metrics) {
        return problem_set(&c->cause, REASON_NOT_FOUND);
    }
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return problem_set(&c->cause, REASON_UNAVAILABLE);
    }
    store_begin(c->db, STORE_READ);
    metrics_print(&c->shared->counted, c->db, c->now_ms, out);
    sr_error error;
    if (!store_commit(c->db, &error)) {
        service_note_database_error(c->shared, &error);
    }
    fclose(out);
    return call_reply_bytes(c, "text/plain; version=0.0.4; charset=utf-8",
                            (sr_bytes){(const uint8_t *)text, size});
}
