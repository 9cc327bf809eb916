/* A board's --verifier for tally. With TALLY_BROKEN set it gives no verdict on a replay of at least
 * that many bytes, and with TALLY_WAIT it waits for as long as that file exists. */
#include "common/file.h"
#include "common/json.h"
#include "tally.h"

#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    sr_bytes replay;
    const char *broken = getenv("TALLY_BROKEN");
    if (argc != 2 || !file_read(argv[1], SR_MAX_REPLAY_BYTES, &replay, NULL)) {
        return 2;
    }
    if (broken && replay.size >= strtoul(broken, NULL, 10)) {
        _exit(2);
    }
    for (const char *path = getenv("TALLY_WAIT"); path && access(path, F_OK) == 0;) {
        usleep(10000);
    }
    sr_verdict verdict;
    tally_verify(replay, &verdict);
    file_free(replay);
    json_t *json = json_of_verdict(&verdict);
    json_dumpf(json, stdout, JSON_LINE);
    json_decref(json);
    return verdict.error.status != SR_OK;
}
