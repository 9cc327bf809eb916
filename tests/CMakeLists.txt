# Every test has one label, which says who runs it:
#   unit    `make test`, in the build with ASan and UBSan; the library's also in `make unit`
#   system  `make test`, against the release build's programs, games and pages
#   wide    `make test-wide`, like `system` but dearer
#   fuzz    `make fuzz`, in the build with libFuzzer
#   matrix  `make test-matrix`, on other CPUs and systems
#   long    `make test-long`

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# samerun_test(NAME [DEV] [LABEL label] [SOURCES files] [LIBRARIES targets] [ARGS words])
# A cmocka program, by default from NAME.c. DEV links the development library.
function(samerun_test name)
  cmake_parse_arguments(ARG DEV LABEL "SOURCES;LIBRARIES;ARGS" ${ARGN})
  if(NOT ARG_SOURCES)
    set(ARG_SOURCES ${name}.c)
  endif()
  if(NOT ARG_LABEL)
    set(ARG_LABEL unit)
  endif()
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${samerun_SOURCE_DIR}/src ${samerun_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE SOURCE_DIR="${samerun_SOURCE_DIR}"
                                             BUILD_DIR="${samerun_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} PkgConfig::CMOCKA
                        $<IF:$<BOOL:${ARG_DEV}>,samerun-dev,samerun>)
  add_test(NAME ${name} COMMAND ${name} ${ARG_ARGS})
  set_tests_properties(${name} PROPERTIES LABELS ${ARG_LABEL})
  # Each build compiles only the tests that it runs.
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(tests-${ARG_LABEL} ${name})
endfunction()

# samerun_node_test(NAME [LABEL label]): NAME.test.mjs under Node's test runner.
function(samerun_node_test name)
  cmake_parse_arguments(ARG "" LABEL "" ${ARGN})
  if(NOT ARG_LABEL)
    set(ARG_LABEL system)
  endif()
  add_test(NAME ${name} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs)
  set_tests_properties(${name} PROPERTIES LABELS ${ARG_LABEL}
                       ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
endfunction()

# samerun_test_game(NAME): the sample game of that name as the library NAME-dev.
function(samerun_test_game name)
  samerun_add_game(${name}-dev ${samerun_SOURCE_DIR}/games/${name} DEV)
  set_target_properties(${name}-dev PROPERTIES EXCLUDE_FROM_ALL ON)
  samerun_warnings(${name}-dev)
endfunction()

# samerun_fuzz(NAME [SOURCES files] [LIBRARIES targets] [SEEDS folder])
# A libFuzzer target, by default from NAME.c. It exists in the build that SAMERUN_FUZZ makes, where
# the test of its name runs it for FUZZ_SECONDS from a fixed seed.
function(samerun_fuzz name)
  if(NOT SAMERUN_FUZZ)
    return()
  endif()
  cmake_parse_arguments(ARG "" SEEDS "SOURCES;LIBRARIES" ${ARGN})
  if(NOT ARG_SOURCES)
    set(ARG_SOURCES ${name}.c)
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${samerun_SOURCE_DIR}/src ${samerun_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} samerun -fsanitize=fuzzer)
  add_dependencies(tests-fuzz ${name})
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}-corpus)
  file(MAKE_DIRECTORY ${corpus})
  add_test(NAME ${name} COMMAND ${name} -seed=1 -max_total_time=${FUZZ_SECONDS} ${corpus} ${ARG_SEEDS})
  set_tests_properties(${name} PROPERTIES LABELS fuzz)
endfunction()

set(FUZZ_SECONDS 5 CACHE STRING "How long each fuzzer runs")

foreach(label fuzz unit system wide matrix long)
  add_custom_target(tests-${label})
endforeach()
if(SAMERUN_PROGRAMS)
  samerun_add_folders(.)
else()
  foreach(folder math motion net odds play presentation run sim view)
    add_subdirectory(${folder})
  endforeach()
endif()
