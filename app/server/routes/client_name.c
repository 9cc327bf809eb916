#include "server/routes/client_name.h"

#include <stdio.h>

typedef struct sign {
    const char *found, *name;
} sign;

/* Browsers claim to be one another, so the first match counts. All on iOS have Safari's engine. */
static const sign engines[] = {
    {"Firefox/", "Firefox"},
    {"Chrome/", "Chromium"},
    {"AppleWebKit/", "Safari"},
    {"", "A browser"},
};

static const sign systems[] = {
    {"Android", "Android"}, {"like Mac OS X", "iOS"}, {"Macintosh", "macOS"}, {"CrOS", "ChromeOS"},
    {"Windows", "Windows"}, {"Linux", "Linux"},       {"", "another system"},
};

static const char *first_match(const sign *signs, const char *user_agent) {
    while (!strstr(user_agent, signs->found)) {
        signs++;
    }
    return signs->name;
}

void client_name(const char *user_agent, char name[CLIENT_NAME_SIZE]) {
    user_agent = user_agent ? user_agent : "";
    if (strncmp(user_agent, "Mozilla/", strlen("Mozilla/")) == 0) {
        snprintf(name, CLIENT_NAME_SIZE, "%s on %s", first_match(engines, user_agent),
                 first_match(systems, user_agent));
        return;
    }
    snprintf(name, CLIENT_NAME_SIZE, "%s", user_agent);
    for (; *name; name++) {
        if (*name < ' ' || *name > '~') {
            *name = '?';
        }
    }
}
