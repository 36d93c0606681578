#pragma once

#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// What the layout around a page needs to know.
struct Frame {
  std::string title;
  /// For search engines and links' previews.
  std::string description;
  /// The path of a picture for links' previews.
  std::string picture = "/picture.png";
  /// The current entry of the navigation, such as play, scores or guests. It may be empty.
  std::string section;
  /// Paths below /assets/. Every page has styles/site.css and palette.css, and scripts are modules.
  std::vector<std::string> styles;
  std::vector<std::string> scripts;
  /// Is set for pages with a terminal, which needs the full width.
  bool is_wide = false;
};

/// Renders the named template inside the layout.
Response page(const Call& call, const Frame& frame, const std::string& name, const View& view);

/// It needs no database, which may be what failed, and so it names no signing key.
Response error_page(const Site& site, const Request& request, const HttpError& error);

}  // namespace gloam::web
