samerun_app_library(check app_diff app_loader)
# A .wasm has no probe inside, so the probe's core plays it from here.
target_sources(app_check PRIVATE probe/hooks.c probe/output.c probe/play.c probe/record.c
               probe/settings.c probe/shims/match.c)
add_subdirectory(probe)
