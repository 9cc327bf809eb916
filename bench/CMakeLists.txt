# `make bench` runs every test that is labelled bench, one at a time, and shows what it prints.

enable_testing()
add_custom_target(benchmarks)

# samerun_bench(NAME [SOURCES files] [LIBRARIES targets]): a program, by default from NAME.c.
function(samerun_bench name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT ARG_SOURCES)
    set(ARG_SOURCES ${name}.c)
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${samerun_SOURCE_DIR}/src ${samerun_SOURCE_DIR}/bench)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE SOURCE_DIR="${samerun_SOURCE_DIR}"
                                             BUILD_DIR="${samerun_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} samerun)
  add_dependencies(benchmarks ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS bench)
endfunction()

samerun_add_folders(.)
