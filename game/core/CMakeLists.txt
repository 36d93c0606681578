gloam_library(gloam_core FOLDERS geometry paths random sight time values LINK gloam_protocol)
