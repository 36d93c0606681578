#pragma once

#include <map>

#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// The files of web-scoreboard/templates, by their paths there without `.mustache`. Each can be
/// another's partial. Any thread may use them.
class Templates {
 public:
  /// Throws if a template does not parse.
  Templates();

  std::string render(const std::string& name, const View& view) const;

 private:
  std::map<std::string, kainjow::mustache::mustache> parsed_;
  kainjow::mustache::data partials_;
};

}  // namespace gloam::web
