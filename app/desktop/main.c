/* `samerun play` starts this with its options as JSON, the game and perhaps a replay. */
#include "desktop/activities.h"

#include "common/exit.h"
#include "common/json.h"

int main(int argc, char **argv) {
    static stage on;
    on.call = argc >= 3 ? json_loads(argv[1], 0, NULL) : NULL;
    if (!on.call) {
        fputs("This program is started by `samerun play`.\n", stderr);
        return EXIT_USAGE;
    }
    on.path = argv[2];
    sr_error error;
    bool ok =
        stage_open(&on, &error) && (argv[3] ? view_replay(&on, argv[3], &error)
                                    : stage_option(&on, "match", 0) ? play_matches(&on, &error)
                                                                    : play_game(&on, &error));
    if (!ok) {
        fprintf(stderr, "samerun play: %s\n", error.message);
    }
    if (!ok && json_is_true(json_object_get(on.call, "json"))) {
        stage_report(&on, json_of_failure(sr_status_name(error.status), error.message), "%s",
                     error.message);
    }
    stage_close(&on);
    json_decref(on.call);
    return ok ? EXIT_HOLDS : exit_status_of(error.status);
}
