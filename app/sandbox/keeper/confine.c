#include "sandbox/keeper/confine.h"

#include "common/process.h"
#include "internal.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

/* How deep a module may recurse should not depend on the shell that started the server. */
#define STACK_MIB 8

/* The wasm runtime stops a module at its limit, with a clear message. The kernel's limit is the
 * second line, and leaves the runner room for a replay, a description and copies of the state. */
#define KERNEL_LIMIT_MIB(module_mib) (3 * (module_mib) + 256)

static bool allow(scmp_filter_ctx rules) {
    static const int plain[] = {SCMP_SYS(exit_group), SCMP_SYS(brk), SCMP_SYS(munmap),
                                SCMP_SYS(mremap)};
    static const int without_exec[] = {SCMP_SYS(mmap), SCMP_SYS(mprotect)};
    bool ok = true;
    for (size_t i = 0; i < sizeof plain / sizeof plain[0]; i++) {
        ok = ok && seccomp_rule_add(rules, SCMP_ACT_ALLOW, plain[i], 0) == 0;
    }
    for (size_t i = 0; i < sizeof without_exec / sizeof without_exec[0]; i++) {
        ok = ok && seccomp_rule_add(rules, SCMP_ACT_ALLOW, without_exec[i], 1,
                                    SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0)) == 0;
    }
    /* malloc and qsort may try these, and do without. */
    return ok && seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(madvise), 0) == 0 &&
           seccomp_rule_add(rules, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(sysinfo), 0) == 0;
}

bool confine_prepare(struct sock_fprog *filter, sr_error *error) {
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_KILL_PROCESS);
    int file = memfd_create("filter", 0);
    bool ok = rules && file >= 0 &&
              seccomp_attr_set(rules, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0 &&
              allow(rules) && seccomp_export_bpf(rules, file) == 0;
    off_t size = ok ? lseek(file, 0, SEEK_END) : 0;
    void *code = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    *filter = (struct sock_fprog){(unsigned short)((size_t)size / sizeof *filter->filter), code};
    close(file);
    seccomp_release(rules);
    return code != MAP_FAILED || sr_fail(error, SR_ERROR_SYSTEM, "cannot make a seccomp filter");
}

bool confine(const struct sock_fprog *filter, const sandbox_limits *limits, int kept,
             sr_error *error) {
    bool ok = (kept <= 0 || close_range(0, (unsigned)kept - 1, 0) == 0) &&
              close_range((unsigned)kept + 1, ~0U, 0) == 0 &&
              process_limit_cpu(limits->most_cpu_seconds) &&
              process_limit_memory(KERNEL_LIMIT_MIB(limits->memory_mib)) &&
              process_limit_stack(STACK_MIB) && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
              prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter) == 0;
    return ok || sr_fail(error, SR_ERROR_SYSTEM, "cannot confine the sandbox: %s", strerror(errno));
}
