#include "server/routes/routes.h"

bool route_health(call *c) {
    store_query(c->db, "SELECT number FROM migrations", NULL);
    return call_reply(c, 200, json_pack("{s:b, s:s}", "ok", true, "version", SR_VERSION));
}

/* This process's counts are given even while the database is down, when they matter most. */
bool route_metrics(call *c) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return object(&c->against, REASON_UNAVAILABLE);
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
