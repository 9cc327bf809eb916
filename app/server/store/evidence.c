#include "server/store/evidence.h"

#include "common/json.h"
#include "common/list.h"
#include "server/store/sql.h"

void evidence_store(store *db, int64_t run_id, evidence_kind kind, json_t *facts) {
    char *text = list_insist(json_dumps(facts, JSON_LINE));
    SQL(db, "INSERT INTO evidence VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", sql_int(run_id),
        sql_int(kind), sql_text(text));
    free(text);
    json_decref(facts);
}

json_t *evidence_find(store *db, int64_t run_id, evidence_kind kind) {
    bool found = SQL(db, "SELECT facts FROM evidence WHERE run = $1 AND kind = $2", sql_int(run_id),
                     sql_int(kind));
    json_t *facts = found ? json_loads(store_text(db, 0), 0, NULL) : NULL;
    return facts ? facts : json_null();
}
