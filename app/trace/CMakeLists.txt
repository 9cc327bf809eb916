samerun_app_library(trace app_loader)
