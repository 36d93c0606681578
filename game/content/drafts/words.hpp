#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::content {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Returns the trimmed pieces between separators, empty ones too.
std::vector<std::string> pieces_of(std::string_view text, char separator);
/// Returns nothing unless the text is a whole number and nothing else.
std::optional<int> number_in(std::string_view text);
/// "cave rat" gives "cave_rat". Throws std::invalid_argument if it could not be a name in the code.
std::string identifier_for(std::string_view words);

}  // namespace gloam::content
