# The probe is compiled by `samerun check`, with each game, from its copy in the SDK.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.[ch])
samerun_sdk_copy(sdk-probe FROM ${CMAKE_CURRENT_SOURCE_DIR} TO probe FILES ${files})
add_dependencies(sdk sdk-probe)

# This holds it to the project's warnings, and tells the linter its flags.
list(FILTER files INCLUDE REGEX "\\.c$")
add_library(probe-warnings OBJECT EXCLUDE_FROM_ALL ${files})
target_compile_definitions(probe-warnings PRIVATE _GNU_SOURCE)
target_include_directories(probe-warnings PRIVATE ${samerun_SOURCE_DIR}/src)
target_link_libraries(probe-warnings PRIVATE samerun-dev)
samerun_warnings(probe-warnings)
