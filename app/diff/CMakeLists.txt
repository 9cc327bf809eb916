samerun_app_library(diff app_loader)
