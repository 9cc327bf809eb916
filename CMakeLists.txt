cmake_minimum_required(VERSION 3.21)
project(samerun VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Game runs that play out bit for bit the same everywhere")

option(SAMERUN_PROGRAMS "Build the programs and the sample games, not the library alone"
       ${PROJECT_IS_TOP_LEVEL})
option(SAMERUN_TESTS "Build the tests" OFF)
option(SAMERUN_BENCH "Build the benchmarks" OFF)
option(SAMERUN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SAMERUN_FUZZ "Build the fuzzers; needs clang and SAMERUN_SANITIZE" OFF)
option(SAMERUN_WERROR "Make warnings in Samerun's own source errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g" CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Options.cmake)
include(cmake/Library.cmake)

if(SAMERUN_PROGRAMS)
  find_package(PkgConfig REQUIRED)
  samerun_add_folders(app)
endif()
if(SAMERUN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SAMERUN_BENCH)
  add_subdirectory(bench)
endif()
