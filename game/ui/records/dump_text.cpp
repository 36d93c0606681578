#include "game/ui/records/dump_text.hpp"

#include <utility>

#include "game/ui/words/text.hpp"

namespace gloam::ui {

void DumpText::heading(std::string_view title) { text_ += fill("\n{}\n", {title}); }

void DumpText::line(std::string_view text) {
  constexpr int width = 79;
  constexpr int hanging = 8;
  const bool fits = width_of(text) <= width;
  int indent = 0;
  for (const std::string& part : wrapped(text, fits ? width : width - hanging)) {
    text_ += padded("", std::exchange(indent, hanging));
    text_ += part.substr(0, part.find_last_not_of(' ') + 1) + '\n';
  }
}

}  // namespace gloam::ui
