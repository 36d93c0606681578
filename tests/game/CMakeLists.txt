gloam_tests(game FOLDERS core content rules ui tools support LINK gloam_bot)
# Under its own name the program would collide with this folder in the build tree.
set_target_properties(game PROPERTIES OUTPUT_NAME game-tests)
