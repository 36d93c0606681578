#include "daemon/lobby/widgets/line_editor.hpp"

#include "daemon/base/system/unicode.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {
namespace {

// This exceeds every field's own limit, so that long input is refused and never silently cut.
constexpr std::size_t most_line_bytes = 16 * 1024;

}  // namespace

void edit_line(std::string& text, protocol::Key key) {
  if (key == protocol::Key::backspace) {
    while (!text.empty() && continues_character(text.back())) {
      text.pop_back();
    }
    text.resize(text.size() - (text.empty() ? 0 : 1));
  } else if (key == protocol::control('u')) {
    text.clear();
  } else if (protocol::is_text(key) && text.size() < most_line_bytes) {
    append_utf8(text, protocol::code(key));
  }
}

void draw_line(protocol::Screen& screen, protocol::Position start, const std::string& text,
               bool is_secret) {
  std::string shown;
  for (const char byte : text) {
    if (!continues_character(byte)) {
      shown += is_secret ? '*' : byte == '\n' ? ' ' : byte;
    }
  }
  const std::size_t room = std::max(1, screen.size().columns - start.column - 1);
  shown.erase(0, shown.size() - std::min(shown.size(), room));
  screen.cursor = {screen.write(start.column, start.row, shown, style::plain), start.row};
}

}  // namespace gloam::daemon
