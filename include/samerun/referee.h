/* The server's side of one match, with no socket inside. The referee owns the timeline: it confirms
 * each tick when its time has come, whoever is late, and believes nothing that a client says about
 * the game. It does not run the game either. When a client claims the end, or two clients disagree,
 * it asks a question, which its host has answered by sr_referee_judge wherever the game may run:
 *
 *     sr_referee_advance(referee, now_ns);
 *     sr_bytes question = sr_referee_take_question(referee);
 *     if (question.size) {
 *         sr_run *run = sr_referee_judge(game, question.data, question.size, &ruling);
 *         if (sr_referee_rule(referee, &ruling) && run) save(sr_run_replay(run));
 *         sr_run_destroy(run);
 *     }
 */
#ifndef SAMERUN_REFEREE_H
#define SAMERUN_REFEREE_H

#include <samerun/match.h>

SR_BEGIN_DECLS

#define SR_SPECTATOR (-1)
#define SR_MAX_SPECTATOR_DELAY_MS 600000u

typedef struct sr_referee sr_referee;
typedef struct sr_peer sr_peer;

typedef struct sr_referee_desc {
    uint32_t size;       /* sizeof(sr_referee_desc), or 0 */
    const sr_game *game; /* only read, and only while the referee is made */
    uint64_t id;         /* not 0, and another for each match that the same clients may play */
    uint64_t seed;
    const sr_param *params;
    uint32_t param_count;
    sr_bytes setup;
    /* How many play; default: the game's players. A parameter named "players" is set to it. */
    uint32_t players;
    const char *names[SR_MAX_PLAYERS];
    bool lower_wins;
    uint8_t secret[SR_COMMITMENT_BYTES]; /* with sr_game.chance: random, and told to nobody */

    uint32_t max_ticks;          /* the match ends there at the latest; default: 30 minutes */
    uint32_t countdown_ms;       /* from the first advance to the first tick; default 3000 */
    uint32_t grace_ms;           /* a player who is silent for this long has left; default 20000 */
    uint32_t spectator_delay_ms; /* how far behind spectators are kept */

    /* Sends a message to the peer that was connected with `user`. It must not call the referee. */
    void (*send)(void *user, sr_bytes message);
} sr_referee_desc;

/* What running a match's inputs showed. */
typedef struct sr_ruling {
    sr_error error; /* other than SR_OK, it voids the match */
    uint32_t ticks;
    uint64_t digest;
    bool ended;
    int64_t scores[SR_MAX_PLAYERS];
} sr_ruling;

typedef struct sr_match_result {
    bool is_void;
    uint32_t ticks;
    uint64_t digest;
    uint32_t players;
    sr_placing placings[SR_MAX_PLAYERS];
} sr_match_result;

SR_API sr_referee *sr_referee_create(const sr_referee_desc *desc, sr_error *error);

/* Its peers go with it. */
SR_API void sr_referee_destroy(sr_referee *referee);

/* Adds the connection of a player, or of an SR_SPECTATOR. Who is which player is the host's to
 * know. Returns NULL if that player has one already, or when out of memory. */
SR_API sr_peer *sr_referee_connect(sr_referee *referee, int player, void *user);

/* The player's inputs go to rest, and they may connect again within the grace time. */
SR_API void sr_referee_disconnect(sr_referee *referee, sr_peer *peer);

/* Takes one message. Returns false if no honest client sends such a one: disconnect the peer. */
SR_API bool sr_referee_receive(sr_referee *referee, sr_peer *peer, int64_t now_ns,
                               const void *message, size_t size);

/* Confirms the ticks that are due, and sends what peers lack. The first call starts the countdown.
 * Returns when it next has work, or INT64_MAX if only a message or a ruling can give it any. */
SR_API int64_t sr_referee_advance(sr_referee *referee, int64_t now_ns);

/* A question that needs a ruling, valid until that is given; its size is 0 if there is none. A
 * match has at most one for each player, and one more. Play goes on meanwhile. */
SR_API sr_bytes sr_referee_take_question(sr_referee *referee);

/* Answers a question by running the game. Returns the finished run, or NULL if `ruling` has an
 * error. */
SR_API sr_run *sr_referee_judge(const sr_game *game, const void *question, size_t size,
                                sr_ruling *ruling);

/* Returns whether this has decided the match. The ruling's run is then the match's replay. */
SR_API bool sr_referee_rule(sr_referee *referee, const sr_ruling *ruling);

/* NULL until the match is decided. */
SR_API const sr_match_result *sr_referee_result(const sr_referee *referee);

/* With sr_game.chance, the SR_COMMITMENT_BYTES that its clients are given before the first tick. */
SR_API const uint8_t *sr_referee_commitment(const sr_referee *referee);

SR_END_DECLS

#endif
