/* What a --verifier is kept from, since it reads bytes that strangers sent.
 *
 * It can read the machine's files, as its runtime and libraries may be anywhere, but not the
 * database, the places where a service keeps secrets, or other runs. It can write only in its own
 * folder, and has no sockets. Landlock and seccomp do this: unlike namespaces, they need no
 * privilege and no setting of the host. */
#ifndef APP_SERVER_VERIFY_CONFINEMENT_H
#define APP_SERVER_VERIFY_CONFINEMENT_H

#include "common/process.h"
#include "common/words.h"

/* Temporary folders of runs are named for this purpose, and hidden from each other's verifiers. */
#define RUN_FOLDER_PURPOSE "run"

typedef struct confinement {
    int ruleset;  /* Landlock's */
    void *filter; /* libseccomp's */
    words environment;
} confinement;

/* Makes `desc` run its program confined to `folder`; `made` must last until it has run. `database`
 * is the address of the store. Either way, free the confinement. */
bool confinement_apply(confinement *made, const char *folder, const char *database,
                       process_desc *desc, sr_error *error);
void confinement_free(confinement *made);

#endif
