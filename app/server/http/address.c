#include "server/http/address.h"

#include "common/words.h"

#include <arpa/inet.h>
#include <event2/util.h>
#include <microhttpd.h>
#include <string.h>
#include <strings.h>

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

static struct sockaddr_storage peer_of(int socket) {
    struct sockaddr_storage peer = {0};
    socklen_t size = sizeof peer;
    getpeername(socket, (struct sockaddr *)&peer, &size);
    return peer;
}

void address_of_peer(int socket, char address[ADDRESS_SIZE]) {
    struct sockaddr_storage peer = peer_of(socket);
    write_address(&peer, address);
}

bool address_is_loopback(int socket) {
    struct sockaddr_storage peer = peer_of(socket);
    char address[ADDRESS_SIZE];
    write_address(&peer, address);
    return strncmp(address, "127.", strlen("127.")) == 0 ||
           (peer.ss_family == AF_INET6 &&
            IN6_IS_ADDR_LOOPBACK(&((struct sockaddr_in6 *)&peer)->sin6_addr));
}

static enum MHD_Result add_hops(void *hops, enum MHD_ValueKind kind, const char *name,
                                const char *value) {
    (void)kind;
    static const char separators[] = ", \t";
    const char *rest = value && strcasecmp(name, "X-Forwarded-For") == 0 ? value : "";
    for (rest += strspn(rest, separators); *rest; rest += strspn(rest, separators)) {
        rest += strlen(words_add(hops, "%.*s", (int)strcspn(rest, separators), rest));
    }
    return MHD_YES;
}

void address_behind_proxies(struct MHD_Connection *http, int64_t proxies,
                            char address[ADDRESS_SIZE]) {
    words hops = {0};
    MHD_get_connection_values(http, MHD_HEADER_KIND, add_hops, &hops);
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    if (proxies > 0 && hops.count >= (size_t)proxies &&
        evutil_parse_sockaddr_port(hops.items[hops.count - (size_t)proxies],
                                   (struct sockaddr *)&peer, &size) == 0) {
        write_address(&peer, address);
    }
    words_free(&hops);
}
