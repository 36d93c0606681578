gloam_library(gloam_ui FOLDERS . LINK gloam_rules gloam_protocol)
