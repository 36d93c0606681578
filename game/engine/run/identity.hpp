#pragma once

#include <string_view>

// The build writes these definitions: see ops/cmake/identity.cmake.

namespace gloam::engine {

/// A hash of the engine's sources.
std::string_view ruleset();
std::string_view source_commit();

}  // namespace gloam::engine
