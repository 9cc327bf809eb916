/* Tries each tool that Samerun needs, by using it, and says how to get those that do not work. */
#ifndef APP_DOCTOR_DOCTOR_H
#define APP_DOCTOR_DOCTOR_H

#include <samerun/error.h>

typedef struct doctor_finding {
    const char *name;
    const char *purpose; /* finishes "needed to …" */
    bool is_required;    /* by every game */
    bool works;
    char detail[SR_MESSAGE_SIZE]; /* its version, or what went wrong */
    const char *debian, *conda;   /* the packages that bring it, or NULL */
} doctor_finding;

typedef void (*doctor_callback)(void *user, const doctor_finding *finding);

/* Tells each finding as it is made. Fails only without an SDK, or a folder to work in. */
bool doctor_examine(doctor_callback tell, void *user, sr_error *error);

#endif
