#pragma once

#include <string_view>

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// Sets the request's path and query from its target. Throws an HttpError of 400.
void read_target(std::string_view target, Request& request);

struct Origin {
  /// Empty unless the text is an http or https address with nothing after its host and port.
  static std::optional<Origin> parse(std::string_view text);

  /// As browsers write it: in lower case, and without the scheme's usual port.
  std::string text() const { return scheme + "://" + authority; }

  std::string scheme;
  std::string authority;
};

}  // namespace gloam::web
