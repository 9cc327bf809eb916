/* Adding a board, changing its settings, and giving it a new build or verifier program. */
#ifndef APP_SERVER_BOARDS_INSTALL_H
#define APP_SERVER_BOARDS_INSTALL_H

#include "server/boards/board.h"

typedef struct install_desc {
    const char *name;
    json_t *settings;         /* those to change, under their keys in board_default_settings */
    const char *const *rules; /* for parameters, as terms_add_rule takes them; ends with NULL */

    /* At most one of these two. With neither, the board must exist. */
    const char *wasm_path;
    const char *verifier;

    /* What a module would say of itself, for a verifier. NULL and 0 leave it as it is. */
    const char *game;
    int64_t rules_version, rate;

    int64_t (*clock_ms)(void); /* installing takes long, and a period may begin meanwhile */
} install_desc;

typedef enum install_outcome {
    INSTALL_ADDED,      /* a new board */
    INSTALL_SETTINGS,   /* its build or verifier is as it was */
    INSTALL_SAME_RULES, /* the build or verifier reproduced the stored runs, and is in use */
    INSTALL_NEW_RULES
} install_outcome;

typedef struct install_report {
    install_outcome outcome;
    int64_t rules_version;
    int64_t runs_reproduced;
    int64_t cpu_ms_a_second; /* to verify a heavy game; 0 for one that needs no larger limit */
    int64_t withdrawn_rules; /* the newest of the later ones that were waiting, or 0 */
    int64_t later_rules;     /* the newest, if the verifier is for rules that are over; or 0 */
    period first_period;     /* of new rules */
    bool waits;              /* that period has not begun */
} install_report;

/* Does all of it or nothing. Fails with SR_ERROR_BAD_GAME for a module that no board may have, and
 * with SR_ERROR_DESYNC for a build that does not reproduce a stored run. */
bool board_install(store *db, const install_desc *desc, install_report *report, sr_error *error);

#endif
