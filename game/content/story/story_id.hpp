#pragma once

#include <cstdint>

namespace gloam::content {

enum class Person : std::uint8_t { warden, count };

/// An index into the table of phrases.
enum class Phrase : std::uint8_t {};

}  // namespace gloam::content
