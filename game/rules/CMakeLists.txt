gloam_library(gloam_rules FOLDERS actions combat generation knowledge minds senses state turns
              LINK gloam_content)
