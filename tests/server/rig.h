/* The service in this process, on a new database and a clock that the test sets. JSON and replays
 * that these functions return last until the test ends. */
#ifndef TESTS_SERVER_RIG_H
#define TESTS_SERVER_RIG_H

#include "common/json.h"
#include "server/boards/install.h"
#include "server/routes/api.h"
#include "server/store/players.h"
#include "server/verify/verdict.h"
#include "tally.h"
#include "test.h"

#define JULY_22_2026_MS INT64_C(1784678400000) /* a Wednesday */

extern struct rig {
    bool on_postgres;
    char *folder;
    const char *address;
    service *shared;
    store *db;
    _Atomic int64_t now_ms;
    const char *user_agent;
    int status; /* of the last response */
    sr_bytes body;
    json_t *kept;
} rig;

int rig_set_up(void **unused);
int rig_tear_down(void **unused);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

/* The address of one more new database, of either kind. */
const char *rig_new_database(bool on_postgres);

/* Serves another database from here on. */
void rig_serve(const char *address);

json_t *rig_keep(json_t *json);
void rig_wait_seconds(double seconds);

/* Adds or changes the board "b", verified by tally's program. `settings` is JSON with ' for ". */
install_report rig_install(const char *settings, install_desc desc);
void rig_board(const char *settings);

/* `who` is what rig_join gave, or NULL. `body` is JSON with ' for ", or NULL. */
json_t *rig_ask(const char *method, const json_t *who, const char *body, const char *format, ...)
    SR_PRINTF(4);
#define rig_get(...) rig_ask("GET", NULL, NULL, __VA_ARGS__)

json_t *rig_join(const char *name);
json_t *rig_key(const char *name, key_role role);
json_t *rig_ticket(const json_t *who, const char *proposal);

/* Records a run in a ticket's world. */
sr_bytes rig_record(const json_t *granted, tally_run played);
json_t *rig_finish(const json_t *who, const json_t *granted, sr_bytes replay);
json_t *rig_send(const json_t *who, const json_t *granted, sr_bytes replay);

/* Does the job that is due on board 1, as a worker would. Returns false if there was none. */
bool rig_work(void);

/* Does every job that is due, and returns the run as it then is. */
json_t *rig_verdict(const json_t *sent);

/* Takes a ticket, plays a minute with `score` uneven presses, and returns the judged run. */
json_t *rig_play(const json_t *who, uint32_t score);

int64_t rig_count(const char *table);

/* The entries of a page as "1 Ada 30, 2 Bo 20". */
const char *rig_entries(const json_t *page);

#define assert_text(json, key, expected) assert_string_equal(json_text_at(json, key), expected)
#define assert_number(json, key, expected) assert_int_equal(json_integer_at(json, key), expected)

#define assert_refused(answer, http_status, why)                                                   \
    do {                                                                                           \
        assert_text(answer, "reason", why);                                                        \
        assert_int_equal(rig.status, http_status);                                                 \
    } while (0)

#define assert_verdict(answer, status, why)                                                        \
    do {                                                                                           \
        const json_t *judged_ = answer;                                                            \
        assert_text(judged_, "reason", why);                                                       \
        assert_text(judged_, "status", status);                                                    \
    } while (0)

#endif
