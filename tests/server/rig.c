#include "rig.h"

#include "common/file.h"
#include "common/words.h"
#include "postgres.h"
#include "server/store/sql.h"

#include <stdlib.h>

struct rig rig;

static int64_t clock_ms(void) {
    return rig.now_ms;
}

json_t *rig_keep(json_t *json) {
    json_array_append_new(rig.kept, json);
    return json;
}

static const char *keep_text(char *text) {
    const char *kept = json_string_value(rig_keep(json_string(text)));
    free(text);
    return kept;
}

const char *rig_new_database(bool on_postgres) {
    return keep_text(on_postgres ? postgres_ask("new")
                                 : word_format("%s/%zu.db", rig.folder, json_array_size(rig.kept)));
}

void rig_serve(const char *address) {
    store_close(rig.db);
    service_close(rig.shared);
    service_config config = service_defaults();
    config.database = rig.address = address;
    config.clock_ms = clock_ms;
    config.creates_database = true;
    sr_error error = {0};
    rig.shared = service_open(&config, &error);
    rig.db = store_open(address, false, &error);
    assert_string_equal(error.message, "");
}

int rig_set_up(void **unused) {
    (void)unused;
    rig = (struct rig){.on_postgres = rig.on_postgres, .kept = json_array()};
    rig.now_ms = JULY_22_2026_MS + MS_PER_DAY / 2;
    rig.folder = mkdtemp(word_format("/tmp/samerun-test-XXXXXX"));
    rig_serve(rig_new_database(rig.on_postgres));
    return 0;
}

int rig_tear_down(void **unused) {
    (void)unused;
    store_close(rig.db);
    service_close(rig.shared);
    file_remove_tree(rig.folder);
    free(rig.folder);
    json_decref(rig.kept);
    return 0;
}

void rig_wait_seconds(double seconds) {
    rig.now_ms += (int64_t)(seconds * 1000);
}

static const char *with_quotes(const char *json) {
    char *text = word_format("%s", json ? json : "");
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return keep_text(text);
}

install_report rig_install(const char *settings, install_desc desc) {
    desc.name = desc.name ? desc.name : "b";
    desc.verifier = desc.verifier ? desc.verifier : VERIFIER;
    desc.clock_ms = clock_ms;
    desc.settings = rig_keep(json_loads(with_quotes(settings), 0, NULL));
    /* The sanitizers map terabytes. */
    json_object_set_new(desc.settings, "verify-memory-mib", json_integer(INT32_MAX));
    sr_error error = {0};
    install_report report;
    board_install(rig.db, &desc, &report, &error);
    assert_string_equal(error.message, "");
    return report;
}

void rig_board(const char *settings) {
    rig_install(settings, (install_desc){.game = "tally", .rules_version = 1});
}

static sr_bytes keep_bytes(sr_bytes bytes) {
    json_t *kept = rig_keep(json_stringn_nocheck((const char *)bytes.data, bytes.size));
    file_free(bytes);
    return (sr_bytes){(const uint8_t *)json_string_value(kept), bytes.size};
}

static json_t *answer(const char *method, const json_t *who, sr_bytes body, char *target) {
    char *query = strchr(target, '?');
    if (query) {
        *query++ = '\0';
    }
    request asked = {
        .method = method, .path = target, .query = query, .address = "here", .body = body};
    asked.user_agent = rig.user_agent;
    if (who) {
        asked.authorization = keep_text(word_format("Bearer %s", json_text_at(who, "token")));
    }
    response answered;
    api_answer(rig.shared, rig.db, &asked, &answered);
    free(target);
    rig.status = answered.status;
    rig.body = keep_bytes(answered.body);
    return rig_keep(json_loadb((const char *)rig.body.data, rig.body.size, 0, NULL));
}

json_t *rig_ask(const char *method, const json_t *who, const char *body, const char *format, ...) {
    char *target = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&target, format, arguments) > 0);
    va_end(arguments);
    const char *text = with_quotes(body);
    return answer(method, who, (sr_bytes){(const uint8_t *)text, strlen(text)}, target);
}

json_t *rig_join(const char *name) {
    json_t *who =
        rig_ask("POST", NULL, keep_text(word_format("{'name': '%s'}", name)), "/v1/players");
    assert_int_equal(rig.status, 201);
    return who;
}

json_t *rig_key(const char *name, key_role role) {
    char key[TOKEN_TEXT_SIZE];
    store_begin(rig.db, STORE_WRITE);
    key_add(rig.db, name, role, key);
    assert_true(store_commit(rig.db, NULL));
    return rig_keep(json_pack("{s:s}", "token", key));
}

json_t *rig_ticket(const json_t *who, const char *proposal) {
    return rig_ask("POST", who, proposal, "/v1/boards/b/tickets");
}

sr_bytes rig_record(const json_t *granted, tally_run played) {
    if (!played.header.seed) {
        assert_true(seed_parse(json_text_at(granted, "seed"), &played.header.seed));
    }
    return keep_bytes(tally_record(&played));
}

json_t *rig_finish(const json_t *who, const json_t *granted, sr_bytes replay) {
    sr_verdict verdict;
    tally_verify(replay, &verdict);
    const char *body =
        keep_text(word_format("{'digest': '%016llx'}", (unsigned long long)verdict.digest));
    return rig_ask("POST", who, body, "/v1/finishes?ticket=%s", json_text_at(granted, "ticket"));
}

json_t *rig_send(const json_t *who, const json_t *granted, sr_bytes replay) {
    return answer("POST", who, replay,
                  word_format("/v1/runs?ticket=%s", json_text_at(granted, "ticket")));
}

bool rig_work(void) {
    job leased;
    store_begin(rig.db, STORE_WRITE_LAZY);
    bool due = queue_lease(rig.db, 1, rig.now_ms, rig.now_ms + MS_PER_SECOND, &leased);
    assert_true(store_commit(rig.db, NULL));
    open_modules modules = {0};
    if (due && !verdict_process_job(rig.shared, rig.db, &modules, &leased)) {
        verdict_retry_later(rig.shared, rig.db, &leased);
    }
    return due;
}

json_t *rig_verdict(const json_t *sent) {
    assert_string_equal(json_object_get(sent, "id") ? "" : json_text_at(sent, "message"), "");
    while (rig_work()) {
    }
    return rig_get("/v1/runs/%lld", json_integer_at(sent, "id"));
}

json_t *rig_play(const json_t *who, uint32_t score) {
    json_t *granted = rig_ticket(who, NULL);
    tally_run played = {0};
    tally_improvise(&played, score, json_array_size(rig.kept));
    rig_wait_seconds(60);
    return rig_verdict(rig_send(who, granted, rig_record(granted, played)));
}

int64_t rig_count(const char *table) {
    store_begin(rig.db, STORE_READ);
    assert_true(
        store_query(rig.db, keep_text(word_format("SELECT count(*) FROM %s", table)), NULL));
    int64_t count = store_int(rig.db, 0);
    assert_true(store_commit(rig.db, NULL));
    return count;
}

const char *rig_entries(const json_t *page) {
    const json_t *entries = json_object_get(page, "entries");
    assert_non_null(entries);
    const char *text = "";
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        text = keep_text(word_format("%s%s%lld %s %lld", text, i ? ", " : "",
                                     json_integer_at(entry, "rank"), json_text_at(entry, "name"),
                                     json_integer_at(entry, "score")));
    }
    return text;
}
