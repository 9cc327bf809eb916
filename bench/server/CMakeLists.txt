set(shared setup.c ${samerun_SOURCE_DIR}/tests/server/postgres.c)
samerun_bench(board_read_bench SOURCES reads.c ${shared} LIBRARIES app_server)

# The pilots that fly the runs are in the development library, which takes the place of the other.
file(GLOB cave_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/cave/*.c)
samerun_bench(board_submit_bench SOURCES submits.c flights.c ${shared} ${cave_sources}
              LIBRARIES samerun-dev app_server app_client)

foreach(bench board_read_bench board_submit_bench)
  target_include_directories(${bench} PRIVATE ${samerun_SOURCE_DIR}/tests)
  add_dependencies(${bench} game-cave)
endforeach()
