#include "server/store/ranking.h"

#include "server/boards/period.h"
#include "server/boards/run.h"
#include "server/store/sql.h"

#include <endian.h>

#define OF "board = $1 AND period = $2"
#define OF_VALUES(of) sql_int((of).board), sql_text((of).period)

/* A block has the entries from its place up to the next block's. The first has the place of all
 * zeros, which is before any run's. */
typedef struct block {
    place from;
    int64_t size;
} block;

place place_of(int64_t score, bool lower_wins, int64_t run_id) {
    uint64_t ascending = (uint64_t)score ^ (UINT64_C(1) << 63);
    uint64_t halves[] = {htobe64(lower_wins ? ascending : ~ascending), htobe64((uint64_t)run_id)};
    place made;
    memcpy(made.bytes, halves, sizeof made.bytes);
    return made;
}

static sql_value sql_place(const place *at) {
    return sql_blob(at->bytes, sizeof at->bytes);
}

static place column_place(store *db, int column) {
    place found = {{0}};
    sr_bytes bytes = store_column(db, column).bytes;
    if (bytes.size == sizeof found.bytes) {
        memcpy(found.bytes, bytes.data, sizeof found.bytes);
    }
    return found;
}

static block find_block(store *db, ranking of, const place *at) {
    if (!SQL(db,
             "SELECT place, size FROM blocks WHERE " OF " AND place <= $3"
             " ORDER BY place DESC LIMIT 1",
             OF_VALUES(of), sql_place(at))) {
        return (block){0};
    }
    return (block){column_place(db, 0), store_int(db, 1)};
}

/* An empty block goes, and its range falls to the one before it. */
static void save_block(store *db, ranking of, const block *saved) {
    if (saved->size == 0) {
        SQL(db, "DELETE FROM blocks WHERE " OF " AND place = $3", OF_VALUES(of),
            sql_place(&saved->from));
    } else {
        SQL(db,
            "INSERT INTO blocks VALUES ($1, $2, $3, $4)"
            " ON CONFLICT (board, period, place) DO UPDATE SET size = $4",
            OF_VALUES(of), sql_place(&saved->from), sql_int(saved->size));
    }
}

static void count_entry(store *db, ranking of, const place *at, int change) {
    block holder = find_block(db, of, at);
    holder.size += change;
    if (holder.size > RANKING_BLOCK_ENTRIES &&
        SQL(db,
            "SELECT place FROM entries WHERE " OF " AND place >= $3"
            " ORDER BY place LIMIT 1 OFFSET $4",
            OF_VALUES(of), sql_place(&holder.from), sql_int(holder.size / 2))) {
        block second = {column_place(db, 0), holder.size - holder.size / 2};
        holder.size /= 2;
        save_block(db, of, &second);
    }
    save_block(db, of, &holder);
}

/* Returns the entry's run, or 0. */
static int64_t find_entry(store *db, ranking of, int64_t player_id, place *at) {
    if (!SQL(db, "SELECT place, run FROM entries WHERE " OF " AND player = $3", OF_VALUES(of),
             sql_int(player_id))) {
        return 0;
    }
    *at = column_place(db, 0);
    return store_int(db, 1);
}

static int64_t find_best_run(store *db, ranking of, int64_t player_id, place *at) {
    if (!SQL(db,
             "SELECT place, id FROM runs WHERE " OF " AND player = $3 AND status = $4"
             " AND EXISTS (SELECT 1 FROM players WHERE players.id = $3 AND banned = 0)"
             " ORDER BY place LIMIT 1",
             OF_VALUES(of), sql_int(player_id), sql_int(RUN_VERIFIED))) {
        return 0;
    }
    *at = column_place(db, 0);
    return store_int(db, 1);
}

void ranking_refresh(store *db, ranking of, int64_t player_id) {
    place held = {{0}};
    place best = {{0}};
    int64_t held_run = find_entry(db, of, player_id, &held);
    int64_t best_run = find_best_run(db, of, player_id, &best);
    if (memcmp(&held, &best, sizeof held) == 0) {
        return;
    }
    store_lock(db, STORE_LOCK_BOARD, of.board);
    if (held_run) {
        SQL(db, "DELETE FROM entries WHERE " OF " AND place = $3", OF_VALUES(of), sql_place(&held));
        count_entry(db, of, &held, -1);
    }
    if (best_run) {
        SQL(db, "INSERT INTO entries VALUES ($1, $2, $3, $4, $5)", OF_VALUES(of), sql_place(&best),
            sql_int(player_id), sql_int(best_run));
        count_entry(db, of, &best, +1);
    }
}

void ranking_refresh_player(store *db, int64_t player_id) {
    char name[PERIOD_NAME_SIZE] = "";
    ranking of = {0, name};
    while (SQL(db,
               "SELECT board, period FROM runs WHERE player = $3 AND (board, period) > ($1, $2)"
               " ORDER BY board, period LIMIT 1",
               OF_VALUES(of), sql_int(player_id))) {
        of.board = store_int(db, 0);
        store_copy_text(db, 1, name, sizeof name);
        ranking_refresh(db, of, player_id);
    }
}

int64_t ranking_rank(store *db, ranking of, int64_t player_id, int64_t *run_id) {
    place at;
    *run_id = find_entry(db, of, player_id, &at);
    if (!*run_id) {
        return 0;
    }
    block holder = find_block(db, of, &at);
    bool counted = SQL(db,
                       "SELECT CAST((SELECT coalesce(sum(size), 0) FROM blocks WHERE " OF
                       " AND place < $3) AS BIGINT) + (SELECT count(*) FROM entries WHERE " OF
                       " AND place >= $3 AND place <= $4)",
                       OF_VALUES(of), sql_place(&holder.from), sql_place(&at));
    return counted ? store_int(db, 0) : 0;
}

int64_t ranking_total(store *db, ranking of) {
    bool counted = SQL(db, "SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM blocks WHERE " OF,
                       OF_VALUES(of));
    return counted ? store_int(db, 0) : 0;
}

/* Passes over whole blocks, and returns how many entries remain to be skipped from `*from`. */
static int64_t skip_blocks(store *db, ranking of, int64_t offset, place *from) {
    if (offset < RANKING_BLOCK_ENTRIES) {
        return offset;
    }
    int64_t before = 0;
    int64_t remaining = offset;
    for (bool row =
             SQL(db, "SELECT place, size FROM blocks WHERE " OF " ORDER BY place", OF_VALUES(of));
         row && before <= offset; row = store_next(db)) {
        *from = column_place(db, 0);
        remaining = offset - before;
        before += store_int(db, 1);
    }
    return remaining;
}

json_t *ranking_page(store *db, ranking of, int64_t offset, int64_t limit) {
    place from = {{0}};
    int64_t skip = skip_blocks(db, of, offset, &from);
    json_t *entries = json_array();
    for (bool row = SQL(db,
                        "SELECT name, score, runs.id, players.id, ticks, stats, received_ms FROM"
                        " (SELECT place, run FROM entries WHERE " OF " AND place >= $3"
                        "  ORDER BY place LIMIT $4 OFFSET $5) page"
                        " JOIN runs ON runs.id = page.run JOIN players ON players.id = runs.player"
                        " ORDER BY page.place",
                        OF_VALUES(of), sql_place(&from), sql_int(limit), sql_int(skip));
         row; row = store_next(db)) {
        json_t *entry =
            json_pack("{s:I, s:s, s:I, s:I, s:I, s:I, s:o, s:I}", "rank", (json_int_t)++offset,
                      "name", store_text(db, 0), "score", (json_int_t)store_int(db, 1), "run",
                      (json_int_t)store_int(db, 2), "player", (json_int_t)store_int(db, 3), "ticks",
                      (json_int_t)store_int(db, 4), "stats", json_loads(store_text(db, 5), 0, NULL),
                      "received_ms", (json_int_t)store_int(db, 6));
        if (json_array_append_new(entries, entry) != 0) {
            store_fail(db, "the entry of rank %lld cannot be read", (long long)offset);
        }
    }
    return entries;
}

json_t *ranking_periods(store *db, int64_t board_id) {
    json_t *periods = json_array();
    /* By length first, since "all-rules-10" is later than "all-rules-9". */
    for (bool row = SQL(db,
                        "SELECT period, CAST(sum(size) AS BIGINT) FROM blocks WHERE board = $1"
                        " GROUP BY period ORDER BY length(period) DESC, period DESC",
                        sql_int(board_id));
         row; row = store_next(db)) {
        json_array_append_new(periods, json_pack("{s:s, s:I}", "period", store_text(db, 0), "total",
                                                 (json_int_t)store_int(db, 1)));
    }
    return periods;
}
