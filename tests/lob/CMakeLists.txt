file(GLOB lob_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/lob/*.c)
# Draw lists tell sprites apart by their place in the table of assets, so names are enough.
set(assets_folder ${samerun_SOURCE_DIR}/games/lob/assets)
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${assets_folder} ${assets_folder}/*)
list(TRANSFORM assets REPLACE ".+" "{.name = \"\\0\"}")
list(JOIN assets ", " assets)
file(CONFIGURE OUTPUT asset_names.c
     CONTENT "#include <samerun/game.h>\nconst sr_asset asset_names[] = {@assets@, {0}};\n" @ONLY)

add_library(lob-dev STATIC EXCLUDE_FROM_ALL ${lob_sources} ${CMAKE_CURRENT_BINARY_DIR}/asset_names.c)
target_compile_definitions(lob-dev PRIVATE SR_ASSETS=asset_names)
target_include_directories(lob-dev PUBLIC ${samerun_SOURCE_DIR}/games/lob)
target_link_libraries(lob-dev PUBLIC samerun-dev)
samerun_warnings(lob-dev)

samerun_test(test_lob_parts DEV LIBRARIES lob-dev)
samerun_test(test_lob_screen DEV LIBRARIES lob-dev)
# Whole rounds, so in the release build.
samerun_test(test_lob_rounds DEV LABEL system LIBRARIES lob-dev)
target_compile_definitions(test_lob_rounds PRIVATE ROUNDS=15000)
samerun_test(test_lob_rounds_long DEV LABEL long SOURCES test_lob_rounds.c LIBRARIES lob-dev)
target_compile_definitions(test_lob_rounds_long PRIVATE ROUNDS=100000)

if(SAMERUN_PROGRAMS)
  samerun_node_test(lob_browser)
  samerun_node_test(lob_sweep LABEL long)
endif()
