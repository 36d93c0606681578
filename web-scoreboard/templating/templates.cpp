#include "web-scoreboard/templating/templates.hpp"

#include <stdexcept>

#include "web-scoreboard/templating/embedded.hpp"

namespace gloam::web {
namespace {

namespace mustache = kainjow::mustache;

// The library would look for a partial among the values, where a user's text could pass for one.
class ContextWithPartials : public mustache::context<std::string> {
 public:
  ContextWithPartials(const View& view, const mustache::data& partials)
      : context(&view.data()), partials_(partials) {}

  const mustache::data* get_partial(const std::string& name) const override {
    const mustache::data* const partial = partials_.get(name);
    if (partial == nullptr) {
      throw std::logic_error("there is no template " + name);
    }
    return partial;
  }

 private:
  const mustache::data& partials_;
};

}  // namespace

Templates::Templates() {
  constexpr std::string_view folder = "templates/";
  for (const auto& [path, bytes] : embedded_files()) {
    if (!path.starts_with(folder)) {
      continue;
    }
    const std::string name(path.substr(folder.size(), path.rfind('.') - folder.size()));
    const std::string text(bytes);
    const mustache::mustache& parsed = parsed_.emplace(name, text).first->second;
    if (!parsed.is_valid()) {
      throw std::logic_error("the template " + name + " is wrong: " + parsed.error_message());
    }
    partials_.set(name, text);
  }
}

std::string Templates::render(const std::string& name, const View& view) const {
  mustache::mustache copy = parsed_.at(name);  // rendering is not const
  ContextWithPartials context(view, partials_);
  return copy.render(context);
}

}  // namespace gloam::web
