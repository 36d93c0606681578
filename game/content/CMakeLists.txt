gloam_library(gloam_content FOLDERS attributes creatures items magic places story LINK gloam_core)
