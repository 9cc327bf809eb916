samerun_test_game(horde)

samerun_test(horde_rules_test DEV LIBRARIES horde-dev)
# This one plays whole nights, so it runs without sanitizers.
samerun_test(horde_nights_test DEV LABEL wide LIBRARIES horde-dev)
samerun_node_test(horde_builds)
samerun_node_test(horde_browser LABEL wide)
samerun_node_test(horde_neon LABEL matrix)

# tests/golden verifies these with the CPU's vectors. The files here stand in for the library's.
file(GLOB goldens CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/tests/golden/horde/*.srr)
file(GLOB crowd_sources ${samerun_SOURCE_DIR}/src/sim/crowd*.c)
samerun_test(horde_goldens_scalar DEV LABEL system SOURCES verify_with_kernel.c ${crowd_sources}
             LIBRARIES horde-dev ARGS ${goldens})
target_compile_definitions(horde_goldens_scalar PRIVATE SR_FX_PORTABLE)
set_tests_properties(horde_goldens_scalar PROPERTIES
                     PASS_REGULAR_EXPRESSION "^[1-9][0-9]* verified with scalar")
