/* Whom a request is from, as the limits count it: an IPv4 address, or the /64 of an IPv6 one, since
 * one subscriber has that many. */
#ifndef APP_SERVER_HTTP_ADDRESS_H
#define APP_SERVER_HTTP_ADDRESS_H

#include <netinet/in.h>
#include <samerun/base.h>

#define ADDRESS_SIZE INET6_ADDRSTRLEN

struct MHD_Connection;

void address_of_peer(int socket, char address[ADDRESS_SIZE]);
bool address_is_loopback(int socket);

/* Replaces `address` with what the first of our `proxies` saw. Each adds to the end of
 * X-Forwarded-For; whatever stands before that is the client's word. */
void address_behind_proxies(struct MHD_Connection *http, int64_t proxies,
                            char address[ADDRESS_SIZE]);

#endif
