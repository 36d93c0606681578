#pragma once

#include "game/content/drafts/draft.hpp"

namespace gloam::content {

/// What a character means in every drawing. Lower-case letters are left for legends.
std::optional<DraftSymbol> standard_symbol(char character);

/// Reads what follows the `=`, as in "monster cave rat, 2 deeper, awake, on grass".
/// Throws std::invalid_argument with the cause.
DraftSymbol read_meaning(std::string_view text);

}  // namespace gloam::content
