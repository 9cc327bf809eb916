file(GLOB sumo_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/sumo/*.c)
samerun_bench(rollback_bench SOURCES rollback_bench.c fidget.c ${sumo_sources})
samerun_bench(loss_bench SOURCES loss_bench.c fidget.c ${sumo_sources})
samerun_bench(match_load_bench SOURCES match_load_bench.c fidget.c stand_in.c ${sumo_sources}
              ${samerun_SOURCE_DIR}/tests/server/postgres.c LIBRARIES app_server app_client)
target_include_directories(match_load_bench PRIVATE ${samerun_SOURCE_DIR}/tests)
add_dependencies(match_load_bench game-sumo samerun-cli)
