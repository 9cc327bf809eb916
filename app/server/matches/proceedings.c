#include "server/matches/proceedings.h"

#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "server/log.h"
#include "server/store/boards.h"
#include "server/store/players.h"
#include "server/store/rooms.h"

#include <sodium.h>
#include <unistd.h>

#define MAX_MATCH_SECONDS 1800
#define SOLO_COUNTDOWN_MS 500
#define MAX_TRIES 10 /* a second apart, after a fault of the host */

static bool commit(service *shared, store *db) {
    sr_error error;
    bool sound = store_commit(db, &error);
    if (!sound) {
        service_note_database_error(shared, &error);
    }
    return sound;
}

static bool check_players(const service *shared, store *db, proceedings *of) {
    int64_t quota_bytes = shared->config.quota_mib << 20;
    for (uint32_t i = 0; i < of->entry.players; i++) {
        player who;
        of->refused_player = of->entry.player_ids[i];
        if (!player_find(db, of->refused_player, &who) || who.banned) {
            return problem_set(&of->refusal, REASON_BANNED);
        }
        if (quota_bytes &&
            matches_bytes_since(db, who.id, of->entry.started_ms - MS_PER_DAY) >= quota_bytes) {
            return problem_set(&of->refusal, REASON_QUOTA);
        }
    }
    of->refused_player = 0;
    return true;
}

static bool check_terms(service *shared, store *db, proceedings *of) {
    store_begin(db, STORE_READ);
    bool may_play;
    if (!board_find_id(db, of->entry.board, &of->played.board) ||
        !board_period_find_at(db, of->entry.started_ms, &of->played)) {
        may_play = problem_set(&of->refusal, REASON_NO_BOARD);
    } else if (of->played.release.rules != of->entry.rules) {
        may_play = problem_set(&of->refusal, REASON_OUTDATED);
    } else {
        may_play = check_players(shared, db, of);
    }
    if (!commit(shared, db)) {
        of->refused_player = 0;
        return problem_set(&of->refusal, REASON_UNAVAILABLE);
    }
    return may_play;
}

/* A match is played with the board's defaults. */
static uint32_t read_params(const board_period *played, const sr_game *game, sr_param *params) {
    json_t *terms = terms_describe(played);
    uint32_t count = 0;
    for (uint32_t i = 0; i < SR_LIST_LENGTH(game->params); i++) {
        const sr_param_desc *declared = &game->params[i];
        const json_t *preset = json_object_get(json_object_get(terms, declared->name), "default");
        sr_name_copy(params[count].name, declared->name);
        params[count].kind = declared->kind;
        count += param_of_json(preset, declared->kind, &params[count].value);
    }
    json_decref(terms);
    return count;
}

static sr_referee *make_referee(const service_config *config, const sr_game *game,
                                const proceedings *of, sr_error *error) {
    const board *leaderboard = &of->played.board;
    sr_param params[SR_MAX_PARAMS];
    int64_t seconds =
        leaderboard->max_seconds < MAX_MATCH_SECONDS ? leaderboard->max_seconds : MAX_MATCH_SECONDS;
    sr_referee_desc desc = {
        .game = game,
        .id = (uint64_t)of->entry.id,
        .params = params,
        .param_count = read_params(&of->played, game, params),
        .players = of->entry.players,
        .lower_wins = leaderboard->lower_wins,
        .max_ticks = (uint32_t)seconds * game->rate,
        .countdown_ms = of->entry.players == 1 ? SOLO_COUNTDOWN_MS : 0,
        .grace_ms = (uint32_t)(config->rejoin_seconds * MS_PER_SECOND),
        .spectator_delay_ms = (uint32_t)(config->spectator_delay_seconds * MS_PER_SECOND),
        .send = of->send,
    };
    for (uint32_t i = 0; i < desc.players; i++) {
        desc.names[i] = of->names[i];
    }
    randombytes_buf(&desc.seed, sizeof desc.seed);
    randombytes_buf(desc.secret, sizeof desc.secret);
    base64_decode(leaderboard->setup, &desc.setup);
    sr_referee *referee = sr_referee_create(&desc, error);
    file_free(desc.setup);
    return referee;
}

static void log_failure(const proceedings *of, const char *message) {
    log_error(
        "match_failed", message,
        json_pack("{s:I, s:s}", "match", (json_int_t)of->entry.id, "board", of->played.board.name));
}

/* The referee is made between two transactions, since a chain of chance takes a while. */
static bool open_match(service *shared, store *db, const sr_game *game, proceedings *of) {
    snprintf(of->entry.build, sizeof of->entry.build, "%s", of->played.release.build);
    of->entry.host = shared->host;
    store_begin(db, STORE_WRITE_LAZY);
    service_renew_lease(shared, db);
    match_add(db, &of->entry);
    room_set_match(db, of->room, of->entry.id);
    if (!commit(shared, db)) {
        return false;
    }
    sr_error error;
    of->referee = make_referee(&shared->config, game, of, &error);
    if (of->referee && !game->chance) {
        return true;
    }
    store_begin(db, STORE_WRITE_LAZY);
    if (of->referee) {
        memcpy(of->commitment, sr_referee_commitment(of->referee), sizeof of->commitment);
        match_set_commitment(db, of->entry.id, of->commitment);
    } else {
        log_failure(of, error.message);
        match_set_void(db, of->entry.id, "The match could not start.");
    }
    /* Players have the commitment from the referee, so the match can do without this copy. */
    commit(shared, db);
    return of->referee != NULL;
}

void proceedings_open(service *shared, store *db, open_modules *modules, proceedings *of) {
    of->entry.started_ms = shared->config.clock_ms();
    if (!check_terms(shared, db, of)) {
        return;
    }
    sr_error error;
    sandbox_module *module = open_modules_find(modules, db, of->played.release.build, &error);
    if (!module) {
        log_failure(of, error.message);
    }
    if (!module || !open_match(shared, db, &sandbox_description(module)->game, of)) {
        problem_set(&of->refusal, REASON_UNAVAILABLE);
    }
}

static bool is_host_fault(const sr_error *error) {
    return error->status == SR_ERROR_SYSTEM || error->status == SR_ERROR_NO_MEMORY;
}

void proceedings_judge(service *shared, store *db, open_modules *modules, proceedings *of) {
    (void)shared;
    const release *game = &of->played.release;
    sandbox_limits limits =
        verify_limits(&of->played.board, game, of->elapsed_ms * game->rate / MS_PER_SECOND);
    for (int tries = 1;; tries++) {
        sandbox_module *module = open_modules_find(modules, db, game->build, &of->ruling.error);
        if (module) {
            sandbox_judge(module, of->question, &limits, &of->ruling, &of->replay);
        }
        if (!is_host_fault(&of->ruling.error) || tries == MAX_TRIES) {
            return;
        }
        sleep(1);
    }
}

/* Returns why the match does not count, or NULL. The replay gets the check of any other run. */
static const char *verify_match(store *db, open_modules *modules, const proceedings *of) {
    if (of->result.is_void) {
        log_failure(of, of->ruling.error.message);
        return "The server could not run the match to its end.";
    }
    sr_bytes replay = sr_writer_bytes(&of->replay);
    verification found = {.kind = VERIFICATION_HOST_FAULT};
    for (int tries = 0; found.kind == VERIFICATION_HOST_FAULT && tries < MAX_TRIES; tries++) {
        sleep(tries > 0);
        verify_replay(modules, db, &of->played.board, &of->played.release, of->result.ticks, replay,
                      &found);
    }
    if (found.kind != VERIFICATION_PASSED) {
        log_failure(of, found.cause.reason ? found.cause.message : found.fault.message);
        return "The match went differently when the server played it again.";
    }
    return NULL;
}

static void rate_by_score(store *db, const proceedings *of) {
    const sr_placing *placing = &of->result.placings[0];
    int64_t score = placing->score == INT64_MIN ? -INT64_MAX : placing->score;
    int64_t merit = of->played.board.lower_wins ? -score : score;
    rating_entry entry;
    bool is_known = rating_find(db, of->entry.board, of->entry.player_ids[0], &entry);
    bool counts = !placing->left && of->ruling.ended;
    entry.merit = counts && (!is_known || merit > entry.merit) ? merit : entry.merit;
    entry.matches++;
    player who;
    if ((is_known || counts) && player_find(db, of->entry.player_ids[0], &who)) {
        rating_save(db, of->entry.board, who.id, &entry);
    }
}

/* A match that everybody left says nothing of who is stronger. */
static void rate_by_places(store *db, proceedings *of) {
    const match_entry *match = &of->entry;
    rating_entry entries[SR_MAX_PLAYERS];
    skill skills[SR_MAX_PLAYERS];
    bool counts = false;
    for (uint32_t i = 0; i < match->players; i++) {
        rating_find(db, match->board, match->player_ids[i], &entries[i]);
        skills[i] = entries[i].skill;
        counts |= !of->result.placings[i].left;
    }
    if (counts) {
        skills_update(skills, of->result.placings, match->players);
    }
    for (uint32_t i = 0; i < match->players; i++) {
        int32_t after = of->standing.ratings[i] = skill_rating(skills[i]);
        int32_t change = of->standing.changes[i] = after - skill_rating(entries[i].skill);
        match_set_rating(db, match->id, i, after, change);
        player who;
        if (counts && player_find(db, match->player_ids[i], &who)) {
            int64_t wins = entries[i].wins + (of->result.placings[i].place == 1);
            rating_save(db, match->board, who.id,
                        &(rating_entry){skills[i], after, entries[i].matches + 1, wins});
        }
    }
}

static bool store_outcome(service *shared, store *db, const char *objection, proceedings *of) {
    of->standing = (sr_standing){.id = (uint64_t)of->entry.id, .standing = SR_MATCH_VOID};
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_BOARD, of->entry.board);
    if (objection) {
        match_set_void(db, of->entry.id, objection);
    } else if (match_set_verified(db, of->entry.id, &of->result, sr_writer_bytes(&of->replay))) {
        of->standing.standing = SR_MATCH_VERIFIED;
        if (of->entry.players == 1) {
            rate_by_score(db, of);
        } else {
            rate_by_places(db, of);
        }
    }
    return commit(shared, db);
}

/* It waits for a database that is away, for as long as the server runs. */
void proceedings_record(service *shared, store *db, open_modules *modules, proceedings *of) {
    const char *objection = verify_match(db, modules, of);
    for (int tries = 1; !store_outcome(shared, db, objection, of); tries++) {
        if (shared->is_stopping && tries >= MAX_TRIES) {
            of->standing = (sr_standing){.id = (uint64_t)of->entry.id, .standing = SR_MATCH_VOID};
            break;
        }
        sleep(1);
    }
    bool counts = of->standing.standing == SR_MATCH_VERIFIED;
    ++*(counts ? &shared->counted.verified_matches : &shared->counted.void_matches);
}

void proceedings_free(proceedings *self) {
    sr_referee_destroy(self->referee);
    board_period_free(&self->played);
    sr_writer_free(&self->replay);
    *self = (proceedings){0};
}
