samerun_app_library(sweep app_loader)
