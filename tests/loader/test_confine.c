/* The sandbox's second line: what native code can still do once it is confined. */
#include "test.h"

#include "sandbox/keeper/confine.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WORKED,
    FAILED,
    NOT_CONFINED
};

static bool map(size_t size, int protection) {
    return mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static bool open_a_file(void) {
    return open("/dev/null", O_RDONLY) >= 0;
}

static bool make_a_socket(void) {
    return socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
}

static bool write_nothing(void) {
    return write(STDERR_FILENO, "", 0) == 0;
}

static bool start_a_process(void) {
    return fork() >= 0;
}

static bool map_code(void) {
    return map(1, PROT_READ | PROT_EXEC);
}

static bool map_little(void) {
    return map((size_t)1 << 20, PROT_READ | PROT_WRITE);
}

static bool map_much(void) {
    return map((size_t)512 << 20, PROT_READ | PROT_WRITE);
}

/* How a child that tries `attempt` ends, as waitpid says it. */
static int ending(bool (*attempt)(void), bool confined) {
    struct sock_fprog filter;
    assert_true(confine_prepare(&filter, NULL));
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSYS, SIG_DFL);
        if (confined && !confine(&filter, &(sandbox_limits){5, 5, 16, 5}, -1, NULL)) {
            _exit(NOT_CONFINED);
        }
        _exit(attempt() ? WORKED : FAILED);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(other_system_calls_kill) {
    bool (*const attempts[])(void) = {open_a_file, make_a_socket, write_nothing, start_a_process,
                                      map_code};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        assert_int_equal(ending(attempts[i], false), W_EXITCODE(WORKED, 0));
        assert_int_equal(WTERMSIG(ending(attempts[i], true)), SIGSYS);
    }
}

TEST(the_kernel_limits_memory) {
    assert_int_equal(ending(map_little, true), W_EXITCODE(WORKED, 0));
    assert_int_equal(ending(map_much, false), W_EXITCODE(WORKED, 0));
    assert_int_equal(ending(map_much, true), W_EXITCODE(FAILED, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(other_system_calls_kill),
                                       cmocka_unit_test(the_kernel_limits_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
