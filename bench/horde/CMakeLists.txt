file(GLOB horde_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/horde/*.c)
samerun_bench(horde_bench SOURCES horde_bench.c ${horde_sources} LIBRARIES app_loader)
target_include_directories(horde_bench PRIVATE ${samerun_SOURCE_DIR}/games/horde)
add_dependencies(horde_bench game-horde)
