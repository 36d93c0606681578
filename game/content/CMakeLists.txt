gloam_library(gloam_content FOLDERS attributes creatures items places LINK gloam_core)
