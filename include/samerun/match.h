/* One machine's side of an online match: prediction, rollback, input delay, clock sync and desync
 * detection. There is no socket inside. Any transport that delivers whole messages reliably and in
 * order will do, to `samerun serve` or to a referee of your own (referee.h). Each frame:
 *
 *     while (message = receive()) sr_match_receive(match, now_ns, message.data, message.size);
 *     if (sr_match_run(match)) sr_run_input(sr_match_run(match), time_ns, INPUT_JUMP, 1);
 *     sr_match_advance(match, now_ns);
 *     while ((message = sr_match_take_message(match)).size) send(message);
 *     if (sr_match_run(match)) draw(sr_match_run(match));
 *
 * After a lost connection, make a new one and go on as before: the match catches up by itself. */
#ifndef SAMERUN_MATCH_H
#define SAMERUN_MATCH_H

#include <samerun/run.h>

SR_BEGIN_DECLS

#define SR_MAX_DELAY_TICKS 30
#define SR_PLAYER_NAME_SIZE 132
#define SR_ROOM_CODE_SIZE 36
#define SR_COMMITMENT_BYTES 16

/* No message from a referee or a server is larger, and none to one is larger than the second. */
#define SR_MAX_MATCH_MESSAGE_BYTES (80u << 10)
#define SR_MAX_CLIENT_MESSAGE_BYTES 1024u

typedef struct sr_match sr_match;

typedef struct sr_match_desc {
    uint32_t size;       /* sizeof(sr_match_desc), or 0 */
    const sr_game *game; /* must outlive the match, and have snapshots */
    /* How many ticks late this player's own inputs take effect. Each spares one tick of every
     * rollback. By default there is none, and a press shows in the next frame. */
    uint32_t delay_ticks;
    const char *pilot; /* see sr_run_desc; must outlive the match */
} sr_match_desc;

typedef enum sr_match_phase {
    SR_MATCH_LOBBY = 0, /* no match has started yet */
    SR_MATCH_COUNTDOWN = 1,
    SR_MATCH_PLAYING = 2,
    SR_MATCH_OVER = 3,  /* the run stands on the referee's last tick; a rematch may follow */
    SR_MATCH_FAILED = 4 /* see sr_match_error */
} sr_match_phase;

/* What the server has made of a match. A referee of your own leaves it pending. */
typedef enum sr_match_standing {
    SR_MATCH_PENDING = 0,
    SR_MATCH_VERIFIED = 1,
    SR_MATCH_VOID = 2 /* it does not count, and no rating has moved */
} sr_match_standing;

/* How one player finished. */
typedef struct sr_placing {
    int64_t score;
    uint32_t place; /* from 1. Equal scores share one, and those who left share the last */
    bool left;
} sr_placing;

typedef struct sr_match_player {
    char name[SR_PLAYER_NAME_SIZE]; /* UTF-8 */
    int32_t rating, rating_change;  /* once the match is verified */
    bool away;                      /* the referee is covering for them */
    sr_placing placing;             /* `left` at any time; the rest once the match is over */
} sr_match_player;

/* The present match, or the last one. */
typedef struct sr_match_info {
    sr_match_phase phase;
    sr_match_standing standing;
    uint64_t id;
    int32_t player; /* this machine's, or -1 for a spectator */
    uint32_t countdown_ms;
    uint32_t ping_ms;   /* the median round trip of the last seconds */
    uint32_t silent_ms; /* since the last message. After some seconds, connect again */
    uint32_t rollbacks, rolled_back_ticks;
    uint32_t inputs_sent, inputs_late; /* changes of this player's inputs */
    /* With sr_game.chance, what the referee has bound itself to; otherwise zeros. */
    uint8_t commitment[SR_COMMITMENT_BYTES];
    uint32_t player_count;
    sr_match_player players[SR_MAX_PLAYERS];
} sr_match_info;

typedef struct sr_room_member {
    char name[SR_PLAYER_NAME_SIZE];
    int32_t rating;
    bool ready;
} sr_room_member;

/* A room of `samerun serve`, whose members play the next match. */
typedef struct sr_room_info {
    char code[SR_ROOM_CODE_SIZE]; /* empty until the server has spoken */
    uint32_t min_players, max_players, spectators;
    int32_t member; /* this machine's, or -1 for a spectator */
    uint32_t member_count;
    sr_room_member members[SR_MAX_PLAYERS];
} sr_room_info;

SR_API sr_match *sr_match_create(const sr_match_desc *desc, sr_error *error);
SR_API void sr_match_destroy(sr_match *match);

/* Takes one message. It returns false, and the match has failed, if that was malformed or a
 * refusal. */
SR_API bool sr_match_receive(sr_match *match, int64_t now_ns, const void *message, size_t size);

/* The next message to send, valid until the next call on the match; its size is 0 if there is none.
 * While there is no connection, messages can be thrown away. */
SR_API sr_bytes sr_match_take_message(sr_match *match);

/* Call once a frame, in place of sr_run_advance: corrects wrong predictions, runs the ticks that
 * are due, and returns how many those were. */
SR_API uint32_t sr_match_advance(sr_match *match, int64_t now_ns);

/* The present match's run, or NULL in the lobby. It is the match's to step and to destroy, and
 * sr_match_receive replaces it when the next match starts. Draw it, take its cues, and queue events
 * on it: they go to this machine's player, whichever they name. Its end may be a prediction until
 * the phase is SR_MATCH_OVER; sr_run_finish then gives the replay. */
SR_API sr_run *sr_match_run(sr_match *match);

/* Both last as long as the match, and change with it. */
SR_API const sr_match_info *sr_match_get_info(const sr_match *match);
SR_API const sr_room_info *sr_match_get_room(const sr_match *match);

/* Why it has failed, or NULL. SR_ERROR_DESYNC says that this machine's run differs from the
 * referee's. */
SR_API const sr_error *sr_match_error(const sr_match *match);

/* Says whether this player is ready for the room's next match. Each match takes its own. */
SR_API void sr_match_set_ready(sr_match *match, bool ready);

/* Gives up the present match, which counts as a loss. */
SR_API void sr_match_leave(sr_match *match);

/* Checks that all the server's chance in a replay of a game with sr_game.chance is one hash chain,
 * and gives the commitment that it leads to. A run that was played without a server has none, and
 * fails with SR_ERROR_UNSUPPORTED. */
SR_API bool sr_match_check_chance(const void *replay, size_t size,
                                  uint8_t commitment[SR_COMMITMENT_BYTES], sr_error *error);

SR_END_DECLS

#endif
