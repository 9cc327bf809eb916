pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
file(GLOB math_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/src/math/*.c)

add_library(math_reference STATIC EXCLUDE_FROM_ALL reference_real.c reference_other.c cases.c)
target_include_directories(math_reference PUBLIC ${samerun_SOURCE_DIR}/include)
target_compile_definitions(math_reference PRIVATE _GNU_SOURCE)
target_link_libraries(math_reference PUBLIC PkgConfig::MPFR m)

# Other builds of src/math, made with the further arguments, for test_functions to load.
add_custom_target(math_variants)
function(math_variant name)
  add_library(math_${name} MODULE EXCLUDE_FROM_ALL variant.c ${math_sources})
  target_include_directories(math_${name} PRIVATE ${samerun_SOURCE_DIR}/include)
  target_compile_options(math_${name} PRIVATE -fvisibility=hidden ${ARGN})
  target_link_libraries(math_${name} PRIVATE m)
  samerun_warnings(math_${name})
  add_dependencies(math_variants math_${name})
endfunction()
math_variant(portable -DSR_FX_PORTABLE)
math_variant(dev -DSR_DEV=1 -DSR_FX_NO_ASM)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  math_variant(x87 -DSR_FX_PORTABLE -mfpmath=387 -ffast-math)
  set_source_files_properties(test_functions.c PROPERTIES COMPILE_DEFINITIONS HAS_X87_BUILD)
endif()

samerun_test(math_functions SOURCES test_functions.c LIBRARIES math_reference ${CMAKE_DL_LIBS})
samerun_test(math_functions_long LABEL long SOURCES test_functions.c ARGS 10000000
             LIBRARIES math_reference ${CMAKE_DL_LIBS})
add_dependencies(math_functions math_variants)
add_dependencies(math_functions_long math_variants)

find_package(Threads REQUIRED)
samerun_test(math_bounds SOURCES test_bounds.c LIBRARIES math_reference)
samerun_test(math_fx SOURCES test_fx.c LIBRARIES math_reference)
samerun_test(math_rng SOURCES test_rng.c)
samerun_test(math_reports DEV SOURCES test_dev.c LIBRARIES math_reference Threads::Threads)
samerun_node_test(math_headers)
samerun_node_test(math_wasm)
samerun_fuzz(fuzz_fx_text)

add_executable(check_vectors EXCLUDE_FROM_ALL check_vectors.c)
target_link_libraries(check_vectors PRIVATE samerun)
add_test(NAME math_vectors COMMAND check_vectors ${CMAKE_CURRENT_SOURCE_DIR}/vectors.txt)
set_tests_properties(math_vectors PROPERTIES LABELS unit)
add_dependencies(tests-unit check_vectors)

# make_NAME, built from `source`, must write just what `folder` holds.
function(math_generator name source folder)
  add_executable(make_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(make_${name} PRIVATE math_reference)
  add_test(NAME math_${name}_match_their_generator
           COMMAND ${CMAKE_COMMAND} -DGENERATOR=$<TARGET_FILE:make_${name}> -DFOLDER=${folder}
                   -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/generated-${name}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_generated.cmake)
  set_tests_properties(math_${name}_match_their_generator PROPERTIES LABELS unit)
  add_dependencies(tests-unit make_${name})
endfunction()
math_generator(vectors make_vectors.c ${CMAKE_CURRENT_SOURCE_DIR})
math_generator(tables ${samerun_SOURCE_DIR}/scripts/tables/make_tables.c
               ${samerun_SOURCE_DIR}/src/math/tables)

add_executable(interleave EXCLUDE_FROM_ALL interleave.c)
target_link_libraries(interleave PRIVATE samerun)
add_dependencies(tests-long interleave)
