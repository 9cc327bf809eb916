/* samerun-optimise ENTRY: compiles the code that waits in an entry of the cache. It returns at once
 * and works on in a session of its own, since the command that gave a first verdict may end long
 * before the compiler does. */
#include "wasm/cache.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("samerun-optimise is started by samerun, not by hand\n", stderr);
        return 2;
    }
    /* Our caller ends our process group as we exit, so wait until the child has left it. */
    pid_t child = fork();
    if (child != 0) {
        return child < 0 || waitpid(child, NULL, 0) < 0;
    }
    bool ok = setsid() >= 0 && close_range(STDERR_FILENO + 1, ~0U, 0) == 0 && daemon(1, 0) == 0 &&
              wasm_cache_optimise_waiting(argv[1]);
    return !ok;
}
