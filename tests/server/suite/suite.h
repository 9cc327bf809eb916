/* Each runs one file's tests, and returns how many failed. */
#ifndef TESTS_SERVER_SUITE_H
#define TESTS_SERVER_SUITE_H

#include "../rig.h"

int test_tickets(void);
int test_timing(void);
int test_boards(void);
int test_players(void);
int test_queue(void);
int test_storage(void);
int test_upgrade(void);
int test_quotas(void);
int test_operator(void);

#endif
