#include "server/verify/confinement.h"

#include "common/file.h"
#include "server/store/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Of versions of Landlock that are newer than the oldest headers that we build with. */
#define ACCESS_REFER (UINT64_C(1) << 13)
#define ACCESS_TRUNCATE (UINT64_C(1) << 14)
#define SCOPE_SIGNAL (UINT64_C(1) << 1)
#define VERSION_WITH_REFER 2
#define VERSION_WITH_TRUNCATE 3
#define VERSION_WITH_SCOPES 6

typedef struct ruleset_attributes {
    uint64_t handled_access_fs, handled_access_net, scoped;
} ruleset_attributes;

/* Likewise for system calls. New ones have the same number on every CPU. */
enum {
    CALL_FCHMODAT2 = 452,
    CALL_SETXATTRAT = 463,
    CALL_REMOVEXATTRAT = 466,
    CALL_FILE_SETATTR = 469
};

#define ACCESS_READ (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE)
#define ACCESS_OF_VERSION_1 (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1)
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

/* ---- Files ---- */

typedef struct file_rules {
    int ruleset;
    words hidden; /* real paths */
    words sifted; /* folders some of whose entries are hidden for what they are */
    const char *database;
} file_rules;

/* What cannot be opened is merely not allowed. A link is not followed: its target has its own
 * rule, or is hidden. */
static void allow(const file_rules *rules, const char *path, uint64_t access) {
    struct landlock_path_beneath_attr beneath = {access,
                                                 open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    if (beneath.parent_fd >= 0) {
        syscall(SYS_landlock_add_rule, rules->ruleset, LANDLOCK_RULE_PATH_BENEATH, &beneath, 0);
        close(beneath.parent_fd);
    }
}

static void add_real_path(words *paths, const char *folder, const char *name) {
    char *path = folder ? word_format("%s%s", folder, name) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    if (real) {
        words_add(paths, "%s", real);
    }
    free(real);
    free(path);
}

static void list_secrets(file_rules *rules) {
    static const char *const of_machine[] = {"/dev",
                                             "/etc/systemd",
                                             "/etc/default",
                                             "/etc/ssl/private",
                                             "/etc/letsencrypt",
                                             "/run/systemd",
                                             "/run/credentials",
                                             "/run/secrets",
                                             "/var/lib/postgresql"};
    static const char *const of_user[] = {"/.pgpass", "/.pg_service.conf", "/.postgresql", "/.ssh"};
    static const char *const by_setting[] = {"PGPASSFILE", "PGSERVICEFILE", "PGSSLKEY",
                                             "CREDENTIALS_DIRECTORY"};
    for (size_t i = 0; i < COUNT(of_machine); i++) {
        add_real_path(&rules->hidden, of_machine[i], "");
    }
    for (size_t i = 0; i < COUNT(of_user); i++) {
        add_real_path(&rules->hidden, process_setting("HOME"), of_user[i]);
    }
    for (size_t i = 0; i < COUNT(by_setting); i++) {
        add_real_path(&rules->hidden, process_setting(by_setting[i]), "");
    }
    add_real_path(&rules->sifted, file_temporary_root(), "");
    char *database =
        store_address_is_postgres(rules->database) ? NULL : realpath(rules->database, NULL);
    if (database) {
        strrchr(database, '/')[1] = '\0';
        add_real_path(&rules->sifted, database, "");
    }
    free(database);
}

static bool lists(const words *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0) {
            return true;
        }
    }
    return false;
}

static bool leads_to_any(const char *folder, const words *paths) {
    size_t length = strlen(folder);
    for (size_t i = 0; i < paths->count; i++) {
        if (strncmp(paths->items[i], folder, length) == 0 && strchr("/", paths->items[i][length])) {
            return true;
        }
    }
    return false;
}

/* Another run's folder, the database, or a backup that lies beside it. */
static bool is_secret(const file_rules *rules, const char *path, const char *name) {
    static const char run_prefix[] = "samerun-" RUN_FOLDER_PURPOSE "-";
    struct stat about;
    return strncmp(name, run_prefix, strlen(run_prefix)) == 0 ||
           (lstat(path, &about) == 0 && S_ISREG(about.st_mode) &&
            store_file_may_be_database(path, rules->database));
}

/* Landlock can only allow. So each folder on the way to a secret has its other entries allowed, one
 * by one. `folder` is "" for the root. */
static void allow_all_but_secrets(const file_rules *rules, const char *folder) {
    DIR *listing = opendir(*folder ? folder : "/");
    bool sifts = lists(&rules->sifted, *folder ? folder : "/");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        char *path = word_format("%s/%s", folder, name);
        bool skipped = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
                       lists(&rules->hidden, path) || (sifts && is_secret(rules, path, name));
        if (!skipped &&
            (leads_to_any(path, &rules->hidden) || leads_to_any(path, &rules->sifted))) {
            allow_all_but_secrets(rules, path);
        } else if (!skipped) {
            allow(rules, path, ACCESS_READ);
        }
        free(path);
    }
    if (listing) {
        closedir(listing);
    }
}

/* A folder that can be passed through but not listed, as home folders often are, has given no rule
 * to the program that lies beyond it. */
static void allow_program(const file_rules *rules, const char *program) {
    char *path = strchr(program, '/') ? realpath(program, NULL) : NULL;
    if (path) {
        *strrchr(path, '/') = '\0';
        if (!leads_to_any(path, &rules->hidden) && !leads_to_any(path, &rules->sifted)) {
            allow(rules, path, ACCESS_READ);
        }
    }
    free(path);
}

static int make_ruleset(const char *folder, const char *database, const char *program) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    uint64_t truncation = version >= VERSION_WITH_TRUNCATE ? ACCESS_TRUNCATE : 0;
    uint64_t everything =
        ACCESS_OF_VERSION_1 | truncation | (version >= VERSION_WITH_REFER ? ACCESS_REFER : 0);
    ruleset_attributes handled = {everything, 0, version >= VERSION_WITH_SCOPES ? SCOPE_SIGNAL : 0};
    file_rules rules = {.database = database};
    rules.ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules.ruleset < 0) {
        return -1;
    }
    list_secrets(&rules);
    allow(&rules, "/", LANDLOCK_ACCESS_FS_READ_DIR);
    allow_all_but_secrets(&rules, "");
    allow_program(&rules, program);
    allow(&rules, folder,
          everything & ~(LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK));
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
    for (size_t i = 0; i < COUNT(devices); i++) {
        allow(&rules, devices[i],
              LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | truncation);
    }
    words_free(&rules.hidden);
    words_free(&rules.sifted);
    return rules.ruleset;
}

/* ---- System calls ---- */

static bool answer_calls(scmp_filter_ctx filter, int error_number, const int *calls, size_t count) {
    bool added = true;
    for (size_t i = 0; i < count; i++) {
        added = added &&
                seccomp_rule_add(filter, SCMP_ACT_ERRNO((uint32_t)error_number), calls[i], 0) == 0;
    }
    return added;
}

static bool refuse_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &condition) == 0;
}

/* Covers what Landlock does not, or not in every version. */
static bool fill_filter(scmp_filter_ctx filter) {
    static const int refused[] = {
        /* Ways to reach other programs. */
        SCMP_SYS(socket),
        SCMP_SYS(connect),
        SCMP_SYS(shmget),
        SCMP_SYS(shmat),
        SCMP_SYS(shmctl),
        SCMP_SYS(msgget),
        SCMP_SYS(msgsnd),
        SCMP_SYS(msgrcv),
        SCMP_SYS(msgctl),
        SCMP_SYS(semget),
        SCMP_SYS(semop),
        SCMP_SYS(semtimedop),
        SCMP_SYS(semctl),
        SCMP_SYS(keyctl),
        SCMP_SYS(add_key),
        SCMP_SYS(request_key),
        /* Ways to change a file without opening it for writing. */
        SCMP_SYS(truncate),
        SCMP_SYS(chmod),
        SCMP_SYS(fchmod),
        SCMP_SYS(fchmodat),
        SCMP_SYS(chown),
        SCMP_SYS(fchown),
        SCMP_SYS(lchown),
        SCMP_SYS(fchownat),
        SCMP_SYS(utime),
        SCMP_SYS(utimes),
        SCMP_SYS(futimesat),
        SCMP_SYS(setxattr),
        SCMP_SYS(lsetxattr),
        SCMP_SYS(fsetxattr),
        SCMP_SYS(removexattr),
        SCMP_SYS(lremovexattr),
        SCMP_SYS(fremovexattr),
    };
    /* Programs do without these, whose arguments a filter cannot see or which repeat the above. */
    static const int absent[] = {SCMP_SYS(io_uring_setup), SCMP_SYS(openat2),  CALL_FCHMODAT2,
                                 CALL_SETXATTRAT,          CALL_REMOVEXATTRAT, CALL_FILE_SETATTR};
    /* These seem to work and do nothing: all that it starts stays in the process group that is
     * killed, and files keep their times. */
    static const int ignored[] = {SCMP_SYS(setsid), SCMP_SYS(setpgid), SCMP_SYS(utimensat)};
    const scmp_datum_t type_mask = 0xF;
    return answer_calls(filter, EPERM, refused, COUNT(refused)) &&
           answer_calls(filter, ENOSYS, absent, COUNT(absent)) &&
           answer_calls(filter, 0, ignored, COUNT(ignored)) &&
           refuse_if(filter, SCMP_SYS(socketpair),
                     SCMP_A1(SCMP_CMP_MASKED_EQ, type_mask, SOCK_DGRAM)) &&
           refuse_if(filter, SCMP_SYS(socketpair),
                     SCMP_A1(SCMP_CMP_MASKED_EQ, type_mask, SOCK_RAW)) &&
           refuse_if(filter, SCMP_SYS(prlimit64), SCMP_A0(SCMP_CMP_NE, 0)) &&
           refuse_if(filter, SCMP_SYS(open),
                     SCMP_A1(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)) &&
           refuse_if(filter, SCMP_SYS(openat),
                     SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
}

/* Root keeps only the right to pass over files' modes, which Landlock overrules. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3] = {{0}};
    if (syscall(SYS_capget, &header, held) != 0) {
        return false;
    }
    uint32_t kept = held[0].effective & CAP_TO_MASK(CAP_DAC_OVERRIDE);
    struct __user_cap_data_struct left[_LINUX_CAPABILITY_U32S_3] = {
        {.effective = kept, .permitted = kept}};
    return syscall(SYS_capset, &header, left) == 0;
}

/* Runs after fork. seccomp_load allocates, which glibc allows there. */
static bool enter(const void *user) {
    const confinement *made = user;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && drop_capabilities() &&
           syscall(SYS_landlock_restrict_self, made->ruleset, 0) == 0 &&
           seccomp_load(made->filter) == 0;
}

static words make_environment(const char *folder) {
    static const char *const passed_on[] = {"PATH", "LD_LIBRARY_PATH", "NODE_PATH", "MONO_PATH",
                                            "DOTNET_ROOT"};
    words environment = {0};
    words_add(&environment, "HOME=%s", folder);
    words_add(&environment, "TMPDIR=%s", folder);
    words_add(&environment, "LANG=C.UTF-8");
    for (size_t i = 0; i < COUNT(passed_on); i++) {
        if (process_setting(passed_on[i])) {
            words_add(&environment, "%s=%s", passed_on[i], process_setting(passed_on[i]));
        }
    }
    return environment;
}

bool confinement_apply(confinement *made, const char *folder, const char *database,
                       process_desc *desc, sr_error *error) {
    *made = (confinement){.ruleset = make_ruleset(folder, database, desc->argv[0])};
    if (made->ruleset < 0) {
        return sr_fail(
            error, SR_ERROR_SYSTEM,
            "cannot confine the verifier, which takes Linux 5.13 or later with Landlock: %s. "
            "`--confine off` runs it unconfined",
            strerror(errno));
    }
    made->filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!made->filter || !fill_filter(made->filter)) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot make a seccomp filter for the verifier");
    }
    made->environment = make_environment(folder);
    desc->environment = words_array(&made->environment);
    desc->own_environment = true;
    desc->before_exec = enter;
    desc->user = made;
    return true;
}

void confinement_free(confinement *made) {
    if (made->ruleset >= 0) {
        close(made->ruleset);
    }
    if (made->filter) {
        seccomp_release(made->filter);
    }
    words_free(&made->environment);
}
