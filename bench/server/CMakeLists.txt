set(shared setup.c ${samerun_SOURCE_DIR}/tests/server/postgres.c)
samerun_bench(board_read_bench SOURCES reads.c ${shared} LIBRARIES app_server)

# The pilots that fly the runs are in the development library, which takes the place of the other.
file(GLOB cave_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/cave/*.c)
set(trial trial.c flights.c ${shared} ${cave_sources})
set(libraries samerun-dev app_server app_client)
samerun_bench(board_submit_bench SOURCES submits.c ${trial} LIBRARIES ${libraries})
samerun_bench(board_workers_bench SOURCES workers.c ${trial} LIBRARIES ${libraries})

foreach(bench board_read_bench board_submit_bench board_workers_bench)
  target_include_directories(${bench} PRIVATE ${samerun_SOURCE_DIR}/tests)
  add_dependencies(${bench} game-cave)
endforeach()
