/* What a link to a run or a board shows in a chat. Those who make previews run no scripts, so the
 * Open Graph tags are written into the page here. */
#include "common/file.h"
#include "common/json.h"
#include "common/list.h"
#include "common/markup.h"
#include "server/routes/routes.h"
#include "server/routes/score_card.h"
#include "server/store/boards.h"
#include "server/store/ranking.h"

#include <event2/http.h>

#define PICTURES_A_MINUTE 120 /* for an address; one costs as much as a hundred other requests */
#define CACHE_PICTURE "public, max-age=300"

typedef struct preview {
    words texts; /* owns the three that follow */
    const char *title, *description, *picture_path;
    score_card card;
} preview;

/* A run that does not rank gets no name or score, so that a link cannot make it look as if it did.
 */
static bool preview_run(call *c, preview *made) {
    run found;
    if (!call_find_run(c, &found) || !board_find_id(c->db, found.board, &c->played.board) ||
        !board_period_find_named(c->db, found.period, c->now_ms, &c->played)) {
        return problem_set(&c->cause, REASON_NO_RUN);
    }
    const char *game = board_period_title(&c->played);
    made->picture_path = words_add(&made->texts, "/v1/runs/%lld/preview.png", (long long)found.id);
    if (found.status != RUN_VERIFIED || found.player_banned) {
        made->title = words_add(&made->texts, "A run of %s", game);
        made->description = "This run is not on the leaderboard.";
        return true;
    }
    int64_t best_run = 0;
    int64_t rank =
        ranking_rank(c->db, (ranking){found.board, found.period}, found.player, &best_run);
    made->card = (score_card){1, {{best_run == found.id ? rank : 0, found.score}}};
    made->title = words_add(&made->texts, "%s scored %lld in %s", found.player_name,
                            (long long)found.score, game);
    made->description = "Verified: the server played this run again, to the same score.";
    return true;
}

static bool preview_board(call *c, preview *made) {
    if (!call_find_period(c, call_query(c, "period"))) {
        return false;
    }
    const board_period *played = &c->played;
    ranking of = {played->board.id, played->period.name};
    json_t *leaders = ranking_page(c->db, of, 0, SCORE_CARD_ROWS);
    made->description = "Nobody has ranked yet.";
    for (size_t i = 0; i < json_array_size(leaders); i++) {
        const json_t *entry = json_array_get(leaders, i);
        long long score = json_integer_at(entry, "score");
        made->card.rows[made->card.count++] = (struct score_row){(int64_t)i + 1, score};
        made->description = words_add(&made->texts, "%s%s%zu. %s: %lld", i ? made->description : "",
                                      i ? " · " : "", i + 1, json_text_at(entry, "name"), score);
    }
    json_decref(leaders);
    bool dated = played->board.cycle != CYCLE_ALL;
    made->title = words_add(&made->texts, "%s leaderboard%s%s", board_period_title(played),
                            dated ? ", " : "", dated ? played->period.name : "");
    made->picture_path = words_add(&made->texts, "/v1/boards/%s/preview.png?period=%s",
                                   played->board.name, played->period.name);
    return true;
}

static bool reply_picture(call *c, bool (*make)(call *, preview *)) {
    preview made = {0};
    bool found = call_limit(c, "picture", c->asked->address, PICTURES_A_MINUTE) && make(c, &made);
    words_free(&made.texts);
    if (!found) {
        return false;
    }
    sr_bytes png = score_card_draw(&made.card);
    c->answer->cache_control = CACHE_PICTURE;
    return png.data ? call_reply_bytes(c, "image/png", png)
                    : problem_set(&c->cause, REASON_UNAVAILABLE);
}

bool route_run_picture(call *c) {
    return reply_picture(c, preview_run);
}

bool route_board_picture(call *c) {
    return reply_picture(c, preview_board);
}

static void write_tag(FILE *out, const char *property, const char *content) {
    fprintf(out, "<meta property=\"og:%s\" content=\"", property);
    markup_write_text(content, out);
    fputs("\" />\n", out);
}

static sr_bytes add_tags(const request *asked, sr_bytes page, size_t head_size, preview *made) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = list_insist(open_memstream(&text, &size));
    fwrite(page.data, 1, head_size, out);
    write_tag(out, "title", made->title);
    write_tag(out, "description", made->description);
    write_tag(out, "image",
              words_add(&made->texts, "%s://%s%s", asked->over_https ? "https" : "http",
                        asked->host ? asked->host : "", made->picture_path));
    fputs("<meta name=\"twitter:card\" content=\"summary_large_image\" />\n", out);
    fwrite(page.data + head_size, 1, page.size - head_size, out);
    fclose(out);
    return (sr_bytes){(const uint8_t *)text, size};
}

/* The page must open while the database is down, so any failure here only leaves the tags out. */
static bool find_preview(call *c, preview *made) {
    if (!c->asked->query || evhttp_parse_query_str(c->asked->query, &c->query) != 0) {
        return false;
    }
    const char *run_id = call_query(c, "run");
    const char *board_name = call_query(c, "board");
    if (!run_id && !(board_name && board_name_is_valid(board_name))) {
        return false;
    }
    snprintf(c->subject, sizeof c->subject, "%s", run_id ? run_id : board_name);
    store_begin(c->db, STORE_READ);
    bool found = run_id ? preview_run(c, made) : preview_board(c, made);
    return store_commit(c->db, NULL) && found;
}

bool route_shared_page(call *c) {
    response *answer = c->answer;
    if (!route_file(c)) {
        return false;
    }
    sr_bytes page = answer->body;
    const uint8_t *head_end =
        page.data ? memmem(page.data, page.size, "</head>", strlen("</head>")) : NULL;
    preview made = {0};
    if (head_end && find_preview(c, &made)) {
        answer->body = add_tags(c->asked, page, (size_t)(head_end - page.data), &made);
        answer->etag[0] = '\0'; /* which is the file's */
        file_free(page);
    }
    words_free(&made.texts);
    return true;
}
