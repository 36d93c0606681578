#pragma once

#include <array>

#include "game/content/attributes/table.hpp"

namespace gloam::content {

enum class Language : std::uint8_t { cant, delvish, fennish, barrow, silken, count };

/// With this much knowledge of a language, out of 100, the player benefits from what is said.
inline constexpr int fluent = 50;

constexpr std::string_view name_of(Language language) {
  constexpr std::array<std::string_view, count_of<Language>> names{"Cant", "Delvish", "Fennish",
                                                                   "Barrow", "Silken"};
  return names[index(language)];
}

}  // namespace gloam::content
