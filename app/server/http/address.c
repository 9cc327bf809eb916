#include "server/http/address.h"

#include "common/words.h"

#include <arpa/inet.h>
#include <event2/keyvalq_struct.h>
#include <event2/util.h>
#include <string.h>

#define IPV6_PREFIX_BYTES 8
#define IPV4_IN_IPV6_OFFSET 12

static void write_address(const struct sockaddr_storage *peer, char address[ADDRESS_SIZE]) {
    if (peer->ss_family == AF_INET) {
        inet_ntop(AF_INET, &((const struct sockaddr_in *)peer)->sin_addr, address, ADDRESS_SIZE);
        return;
    }
    struct in6_addr wide = ((const struct sockaddr_in6 *)peer)->sin6_addr;
    if (IN6_IS_ADDR_V4MAPPED(&wide)) {
        inet_ntop(AF_INET, &wide.s6_addr[IPV4_IN_IPV6_OFFSET], address, ADDRESS_SIZE);
    } else {
        memset(&wide.s6_addr[IPV6_PREFIX_BYTES], 0, sizeof wide - IPV6_PREFIX_BYTES);
        inet_ntop(AF_INET6, &wide, address, ADDRESS_SIZE);
    }
}

void address_of_peer(int socket, char address[ADDRESS_SIZE]) {
    struct sockaddr_storage peer = {0};
    socklen_t size = sizeof peer;
    getpeername(socket, (struct sockaddr *)&peer, &size);
    write_address(&peer, address);
}

void address_behind_proxies(const struct evkeyvalq *headers, int64_t proxies,
                            char address[ADDRESS_SIZE]) {
    static const char separators[] = ", \t";
    words hops = {0};
    for (const struct evkeyval *line = headers->tqh_first; line && proxies > 0;
         line = line->next.tqe_next) {
        const char *rest = evutil_ascii_strcasecmp(line->key, "X-Forwarded-For") ? "" : line->value;
        for (rest += strspn(rest, separators); *rest; rest += strspn(rest, separators)) {
            rest += strlen(words_add(&hops, "%.*s", (int)strcspn(rest, separators), rest));
        }
    }
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    if (proxies > 0 && hops.count >= (size_t)proxies &&
        evutil_parse_sockaddr_port(hops.items[hops.count - (size_t)proxies],
                                   (struct sockaddr *)&peer, &size) == 0) {
        write_address(&peer, address);
    }
    words_free(&hops);
}
