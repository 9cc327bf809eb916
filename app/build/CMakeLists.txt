# A build loads what it has made, to check it, and the loader builds a folder that is stale.
samerun_app_library(build app_loader)
target_include_directories(app_build SYSTEM PRIVATE ${SAMERUN_XXHASH_DIR})

samerun_sdk_copy(sdk-starter FROM ${samerun_SOURCE_DIR}/starter TO starter 
                 FILES check.yml starter.c test.sh)
add_dependencies(sdk sdk-starter)
