#pragma once

#include <map>
#include <optional>

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// What is served below /assets/, from memory and with no database.
class Assets {
 public:
  Assets();

  /// Empty if the path is no asset's.
  std::optional<Response> find(const Request& request) const;

 private:
  struct Asset {
    std::string content_type;
    std::string bytes;
    std::string tag;
  };

  void add(const std::string& path, std::string_view bytes);

  std::map<std::string, Asset> by_path_;
};

}  // namespace gloam::web
