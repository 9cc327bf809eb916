#include "client/curl_request.h"

#include "common/words.h"

#include <stdlib.h>
#include <sys/utsname.h>

#define MAX_ANSWER_BYTES ((size_t)8 << 20)

static size_t collect(char *bytes, size_t size, size_t count, void *user) {
    sr_writer *answer = user;
    sr_put_raw(answer, bytes, size * count);
    return answer->failed || answer->size > MAX_ANSWER_BYTES ? 0 : size * count;
}

struct curl_slist *curl_request_prepare(CURL *curl, const char *url, const http_request *asked,
                                        sr_writer *body) {
    char *target = word_format("%s%s", url, asked->path);
    char *type = word_format("Content-Type: %s", asked->content_type ? asked->content_type : "");
    /* A service groups desyncs by this. */
    struct utsname system = {0};
    uname(&system);
    char *agent = word_format("samerun/" SR_VERSION " (%s %s)", system.sysname, system.machine);
    struct curl_slist *headers = curl_slist_append(NULL, type);
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, target);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, agent);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    if (asked->token) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, asked->token);
    }
    if (asked->content_type) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)asked->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, asked->body.data);
    }
    free(agent);
    free(type);
    free(target);
    return headers;
}
