#pragma once

#include <span>
#include <string_view>

namespace gloam::web {

struct EmbeddedFile {
  /// Such as `assets/site.css` or `templates/layout.mustache`.
  std::string_view path;
  std::string_view bytes;
};

/// The build writes its definition.
std::span<const EmbeddedFile> embedded_files();

}  // namespace gloam::web
