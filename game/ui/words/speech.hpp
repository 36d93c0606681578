#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/content/story/language.hpp"

namespace gloam::ui {

/// What somebody with this much of the language, out of 100, makes of the text. Each word has its
/// own difficulty and its own foreign form, so a word once understood stays so.
std::string garbled(std::string_view text, std::optional<content::Language> language,
                    int knowledge);

}  // namespace gloam::ui
