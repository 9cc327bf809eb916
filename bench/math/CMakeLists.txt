samerun_wasm(math_bench_wasm OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/math_bench.wasm
             SOURCES wasm.c loops.c EXPORTS prepare run)
set_target_properties(math_bench_wasm PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(benchmarks math_bench_wasm)
add_test(NAME math_bench_wasm COMMAND node --no-liftoff ${CMAKE_CURRENT_SOURCE_DIR}/wasm.mjs
                                      ${CMAKE_CURRENT_BINARY_DIR}/math_bench.wasm)
set_tests_properties(math_bench_wasm PROPERTIES LABELS bench)

find_library(FIXMATH_LIBRARY libfixmath)
if(NOT FIXMATH_LIBRARY)
  message(WARNING "The native fixed-point benchmark is left out: install libfixmath-dev")
  return()
endif()
samerun_bench(math_bench SOURCES native.c loops.c LIBRARIES ${FIXMATH_LIBRARY})
