gloam_library(gloam_rules FOLDERS actions character combat generation knowledge magic minds party senses
                  state terrain turns LINK gloam_content)
